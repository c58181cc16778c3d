package cli

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
)

// shellFunction leaves all but the guard's own commands to the builtin, which
// also takes a job's name. In zsh, `command` would skip the builtin.
const shellFunction = `fg() {
  case ${1-} in
    %s) %s "$@" ;;
    *) if [ -n "${ZSH_VERSION-}" ]; then builtin fg "$@"; else command fg "$@"; fi ;;
  esac
}
`

func shellInitCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "shell-init",
		Short:   "Print a shell function that makes a typed fg reach the guard",
		Example: `  eval "$(focus-guard shell-init)"`,
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			self, err := os.Executable()
			if err != nil {
				return err
			}
			words := []string{"--?*"}
			for _, command := range cmd.Root().Commands() {
				words = append(words, command.Name())
			}
			quoted := "'" + strings.ReplaceAll(self, "'", `'\''`) + "'"
			_, err = fmt.Fprintf(cmd.OutOrStdout(), shellFunction, strings.Join(words, "|"), quoted)
			return err
		},
	}
}
