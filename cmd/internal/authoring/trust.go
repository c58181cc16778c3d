package authoring

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/engine/author"
)

func trustCommand(a *app.App) *cobra.Command {
	var revoke bool
	command := &cobra.Command{
		Use:   "trust",
		Short: "Put this workspace's .focus-guard settings and rules in force",
		Long: `Put this workspace's .focus-guard settings and rules in force, as they now are.

Read them first: they can switch any statute off and name programs for the guard
to run. After an edit, the version that you trusted stays in force until you
trust the new one. What changed is shown as a diff. The trust holds in the
repository's worktrees too.`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			rules, err := author.Open(a.Options, ".")
			if err != nil {
				return err
			}
			if revoke {
				return sayUnless(rules.Revoke(), "This workspace's rules are not in force.")
			}
			changes, err := rules.Trust()
			for _, change := range changes {
				fmt.Printf("%-9s %s\n", change[0], printable(change[1]))
			}
			for line := range strings.Lines(rules.Diff()) {
				fmt.Println(printable(strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "\t", "    ")))
			}
			return sayUnless(err, "Trusted. It takes effect at the next event.")
		},
	}
	command.Flags().BoolVar(&revoke, "revoke", false, "withdraw the trust")
	return command
}
