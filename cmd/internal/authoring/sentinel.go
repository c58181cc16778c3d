package authoring

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/engine"
	"github.com/focus-guard/focus-guard/internal/plaintext"
)

// assessment is what the rules' sentinel command returns, in the order printed.
type assessment struct {
	Verdict    string      `json:"verdict"`
	Score      int         `json:"score"`
	Reasons    []string    `json:"reasons"`
	Via        string      `json:"via,omitempty"`
	Heuristic  *assessment `json:"heuristic,omitempty"`
	JudgeError string      `json:"judge_error,omitempty"`
}

func sentinelCommand(a *app.App) *cobra.Command {
	var text, shell string
	command := &cobra.Command{
		Use:   "sentinel [--check COMMAND]",
		Short: "Score commands for signs of hidden code or data leaving the machine",
		Long: `Score a command, or each line of standard input, and print a line of JSON for it.
The command is not run. With --check the exit status is 2 if the verdict is block.`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if err := a.Engine().Load("."); err != nil {
				return err
			}
			assess := func(text string) (found assessment, err error) {
				args := map[string]string{"command": text, "shell": shell}
				err = a.Engine().Call(engine.Caller{}, "sentinel", args, &found)
				return found, sayUnless(err, asJSON(found))
			}
			if !command.Flags().Changed("check") {
				return eachLine(os.Stdin, assess)
			}
			found, err := assess(text)
			if err == nil && found.Verdict == "block" {
				return app.Exit(2)
			}
			return err
		},
	}
	command.Flags().StringVar(&text, "check", "", "score `COMMAND`")
	command.Flags().StringVar(&shell, "shell", "bash", "bash, powershell or cmd")
	return command
}

func eachLine(input io.Reader, assess func(string) (assessment, error)) error {
	lines := bufio.NewReader(plaintext.NewReader(input))
	for number := 1; ; number++ {
		line, readErr := lines.ReadString('\n')
		if line = strings.TrimSpace(line); line != "" {
			if _, err := assess(line); err != nil {
				return fmt.Errorf("line %d: %w", number, err)
			}
		}
		if readErr == io.EOF {
			return nil
		} else if readErr != nil {
			return readErr
		}
	}
}
