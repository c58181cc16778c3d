// Package install mounts the guard in each host, takes it out again, and
// checks that a mounted guard really answers.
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
)

// Commands returns this package's part of the command line.
func Commands(a *app.App) []*cobra.Command {
	return []*cobra.Command{installCommand(a), uninstallCommand(a), doctorCommand(a)}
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
		s, err := newSetup(a)
		if err != nil {
			return err
		}
		out := cmd.OutOrStdout()
		if len(args) == 0 {
			ask := asker(out, os.Stdin)
			return offer(out, s, dryRun, func(question string) bool { return yes || dryRun || ask(question) })
		}
		h, err := findHost(args[0])
		if err != nil {
			return err
		}
		if pluginOnly {
			if h.name != "zcode" {
				return fmt.Errorf("--plugin is for zcode, not %s", h.name)
			}
			h = zcodePlugin(s)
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
		Long:      short + ": " + strings.Join(hostNames(), ", "),
		ValidArgs: hostNames(),
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return fmt.Errorf("%s takes one host: %s", name, strings.Join(hostNames(), ", "))
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(dryRun, "dry-run", false, "show the changes, and make none")
	return cmd
}

func prepare(a *app.App, name string) (host, *setup, error) {
	h, err := findHost(name)
	if err != nil {
		return h, nil, err
	}
	s, err := newSetup(a)
	return h, s, err
}

// install works on a copy of the setup, because a host may move the state folder for itself.
func install(out io.Writer, h host, own setup, dryRun bool) error {
	s := &own
	if err := s.checkPrograms(); err != nil {
		return err
	}
	if rivals := h.inspect(s).rivals; len(rivals) > 0 {
		const twice = "the guard is already mounted in %s, and would run twice; first %s"
		return fmt.Errorf(twice, rivals[0].where, rivals[0].removal)
	}
	if s.stateDir == "" && h.stateDir != nil {
		s.stateDir = h.stateDir(s)
	}
	p := newPlan(s)
	h.install(s, p)
	offerSettings(s, p)
	if dryRun {
		return p.describe(out)
	}
	if p.err != nil {
		return p.err
	}
	if err := s.shareStateDir(); err != nil {
		return err
	}
	if err := p.apply(out); err != nil {
		return err
	}
	// The canary also fills the compiled cache, which a sandboxed hook cannot write.
	if m := h.inspect(s); m.installed() {
		printProblems(out, examine(h, s, m))
	}
	fmt.Fprintln(out, h.nextStep)
	return nil
}

// offerSettings shows a new user where the settings go. A file that is there is never touched.
func offerSettings(s *setup, p *plan) {
	config := filepath.Join(s.guardHome, "config.toml")
	if _, err := os.Lstat(config); errors.Is(err, fs.ErrNotExist) {
		p.write(config, starterConfig)
	}
}

func uninstall(out io.Writer, h host, s *setup, dryRun bool) error {
	p := newPlan(s)
	h.uninstall(s, p)
	if dryRun {
		return p.describe(out)
	}
	if err := p.apply(out); err != nil {
		return err
	}
	left := h.inspect(s)
	for _, rival := range left.rivals {
		fmt.Fprintf(out, "The guard is still mounted in %s; to end that, %s.\n", rival.where, rival.removal)
	}
	if left.installed() {
		return fmt.Errorf("%s still has an entry that install did not write: remove it by hand", left.hooks[0].file)
	}
	return nil
}
