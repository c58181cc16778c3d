package authoring

import (
	"fmt"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/engine/author"
	"github.com/focus-guard/focus-guard/internal/spelling"
)

func configCommand(a *app.App) *cobra.Command {
	var model string
	var wantJSON bool
	command := &cobra.Command{
		Use:     "config [NAME]",
		Short:   "Print the merged settings, and where each was set",
		Long:    "Print the merged settings, or the setting or table NAME, as lines that a config.toml accepts.",
		Example: "  focus-guard config budget.cap\n  focus-guard config budget --model deepseek-v4-pro",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, names []string) error {
			rules, err := open(a, nil)
			if err != nil {
				return err
			}
			profile, settings, err := rules.Settings(model)
			if err == nil && len(names) > 0 {
				settings, err = named(settings, names[0])
			}
			if err != nil {
				return err
			}
			if !wantJSON {
				fmt.Println("# profile:", profile)
			}
			for _, setting := range settings {
				s := shownSetting{setting, rules.Locked(setting.Keys)}
				if wantJSON {
					fmt.Println(asJSON(s))
				} else {
					fmt.Printf("%s = %s  # %s\n", toml.Key(s.Keys), asJSON(s.Value), origin(s))
				}
			}
			if !wantJSON && len(names) == 0 {
				for _, line := range rules.Organisation() {
					fmt.Println("#", printable(line))
				}
			}
			return nil
		},
	}
	command.Flags().StringVar(&model, "model", "", "apply the profile of the model `ID`")
	command.Flags().BoolVar(&wantJSON, "json", false, "print a line of JSON for each setting")
	return command
}

type shownSetting struct {
	author.Setting
	Locked bool `json:"locked,omitempty"`
}

func origin(s shownSetting) string {
	origin := s.Layer + ": " + printable(s.Source)
	if s.Locked {
		origin += " (locked)"
	}
	return origin
}

func named(settings []author.Setting, name string) (found []author.Setting, err error) {
	var known []string
	for _, s := range settings {
		names := []string{}
		for i := range s.Keys {
			names = append(names, strings.Join(s.Keys[:i+1], "."))
		}
		if known = append(known, names...); slices.Contains(names, name) {
			found = append(found, s)
		}
	}
	if found == nil {
		err = fmt.Errorf("nothing sets %s%s", name, spelling.Suggest(name, known))
	}
	return found, err
}
