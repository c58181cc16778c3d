// Package install puts the guard into hosts, and takes it out again.
package install

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/cmd/internal/doctor"
	"github.com/focus-guard/focus-guard/cmd/internal/install/assets"
	"github.com/focus-guard/focus-guard/cmd/internal/install/hosts"
	"github.com/focus-guard/focus-guard/cmd/internal/install/plan"
)

// Commands returns this package's part of the command line.
func Commands(a *app.App) []*cobra.Command {
	return []*cobra.Command{installCommand(a), uninstallCommand(a), doctor.Command(a)}
}

func installCommand(a *app.App) *cobra.Command {
	var dryRun, pluginOnly, yes bool
	cmd := hostCommand("install", "Put the guard into a host", &dryRun)
	cmd.Use, cmd.Long = "install [HOST]", cmd.Long+".\n\nWith no host, it finds those on this machine and offers each."
	oneHost := cmd.Args
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 && !pluginOnly {
			return nil
		}
		return oneHost(cmd, args)
	}
	cmd.Flags().BoolVar(&pluginOnly, "plugin", false,
		"for zcode: write only the plugin marketplace, to install from inside ZCode")
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "with no host: take every one that is found, without asking")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s, err := hosts.NewSetup(a)
		if err != nil {
			return err
		}
		out := cmd.OutOrStdout()
		if len(args) == 0 {
			ask := asker(out, os.Stdin)
			return offer(out, s, dryRun, func(question string) bool { return yes || dryRun || ask(question) })
		}
		h, err := hosts.Find(args[0])
		if err != nil {
			return err
		}
		if pluginOnly {
			if h.Name != "zcode" {
				return fmt.Errorf("--plugin is for zcode, not %s", h.Name)
			}
			h = hosts.ZCodePlugin(s)
		}
		return install(out, h, *s, dryRun)
	}
	return cmd
}

func uninstallCommand(a *app.App) *cobra.Command {
	var dryRun bool
	cmd := hostCommand("uninstall", "Take the guard out of a host", &dryRun)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		h, s, err := prepare(a, args[0])
		if err != nil {
			return err
		}
		return uninstall(cmd.OutOrStdout(), h, s, dryRun)
	}
	return cmd
}

func hostCommand(name, short string, dryRun *bool) *cobra.Command {
	cmd := &cobra.Command{
		Use:       name + " HOST",
		Short:     short,
		Long:      short + ": " + strings.Join(hosts.Names(), ", "),
		ValidArgs: hosts.Names(),
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return fmt.Errorf("%s takes one host: %s", name, strings.Join(hosts.Names(), ", "))
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(dryRun, "dry-run", false, "show the changes, and make none")
	return cmd
}

func prepare(a *app.App, name string) (hosts.Host, *hosts.Setup, error) {
	h, err := hosts.Find(name)
	if err != nil {
		return h, nil, err
	}
	s, err := hosts.NewSetup(a)
	return h, s, err
}

// install works on a copy of the setup, because a host may move the state folder for itself.
func install(out io.Writer, h hosts.Host, own hosts.Setup, dryRun bool) error {
	s := &own
	if err := s.CheckPrograms(); err != nil {
		return err
	}
	if rivals := h.Inspect(s).Rivals; len(rivals) > 0 {
		const twice = "the guard is already mounted in %s, and would run twice; first %s"
		return fmt.Errorf(twice, rivals[0].Where, rivals[0].Removal)
	}
	if s.StateDir == "" && h.StateDir != nil {
		s.StateDir = h.StateDir(s)
	}
	p := plan.New(s.GuardHome)
	h.Install(s, p)
	offerSettings(s, p)
	if p.Err != nil {
		return p.Err
	}
	if err := s.CopyPrograms(out, dryRun); err != nil {
		return err
	}
	if dryRun {
		return p.Describe(out)
	}
	if err := s.ShareStateDir(); err != nil {
		return err
	}
	if err := p.Apply(out); err != nil {
		return err
	}
	// The canary also fills the compiled cache, which a sandboxed hook cannot write.
	if m := h.Inspect(s); m.Installed() {
		doctor.PrintProblems(out, doctor.Examine(h, s, m))
	}
	fmt.Fprintln(out, h.NextStep)
	return nil
}

// offerSettings shows a new user where the settings go. A file that is there is never touched.
func offerSettings(s *hosts.Setup, p *plan.Plan) {
	config := filepath.Join(s.GuardHome, "config.toml")
	if _, err := os.Lstat(config); errors.Is(err, fs.ErrNotExist) {
		p.Write(config, assets.StarterConfig)
	}
}

func uninstall(out io.Writer, h hosts.Host, s *hosts.Setup, dryRun bool) error {
	p := plan.New(s.GuardHome)
	h.Uninstall(s, p)
	if dryRun {
		return p.Describe(out)
	}
	if err := p.Apply(out); err != nil {
		return err
	}
	left := h.Inspect(s)
	for _, rival := range left.Rivals {
		fmt.Fprintf(out, "The guard is still mounted in %s; to end that, %s.\n", rival.Where, rival.Removal)
	}
	if left.Installed() {
		return fmt.Errorf("%s still has an entry that install did not write: remove it by hand", left.Hooks[0].File)
	}
	return nil
}
