package sessioncmd

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"text/tabwriter"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/engine"
	"github.com/focus-guard/focus-guard/internal/atomicfile"
)

// script is the session that rules/pipeline/commands/bench.star describes.
type script struct {
	Files map[string]string
	Steps []struct {
		Kind            engine.Kind
		Row, Tool, Text string
		Args            map[string]any
	}
}

// cost is what the model was told in one kind of situation.
type cost struct {
	Situation string `json:"situation"`
	Times     int    `json:"times"`
	// Characters is by language, over all the times.
	Characters map[string]int `json:"characters"`
}

type costs []*cost

func benchCommand(a *app.App) *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:   "bench",
		Short: "Count the characters that the guard says to the model in a typical session",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			table, err := measure(a.Options)
			if err != nil {
				return err
			}
			if asJSON {
				return json.NewEncoder(command.OutOrStdout()).Encode(table)
			}
			return table.print(command.OutOrStdout())
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return command
}

func measure(options engine.Options) (costs, error) {
	var table costs
	total := &cost{Situation: "total", Characters: map[string]int{}}
	for i, language := range []string{"zh", "en"} {
		err := play(options, language, func(situation, said string) {
			for _, row := range []*cost{table.row(situation), total} {
				row.Characters[language] += utf8.RuneCountInString(said)
				if i == 0 {
					row.Times++
				}
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return append(table, total), nil
}

func (table *costs) row(situation string) *cost {
	if at := slices.IndexFunc(*table, func(row *cost) bool { return row.Situation == situation }); at >= 0 {
		return (*table)[at]
	}
	row := &cost{Situation: situation, Characters: map[string]int{}}
	*table = append(*table, row)
	return row
}

// play sends the session through the hook's own engine, in a folder of its
// own. No tool really runs.
func play(options engine.Options, language string, hear func(situation, said string)) error {
	dir, err := os.MkdirTemp("", "focus-guard-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	workspace := filepath.Join(dir, "workspace")
	options.Home, options.StateDir = filepath.Join(dir, "home"), ""
	// The .git keeps a repository above the temporary folder from becoming the workspace.
	scaffold := map[string]string{
		"home/config.toml": "language = " + strconv.Quote(language), "workspace/.git/HEAD": "",
	}
	if err := writeFiles(dir, scaffold); err != nil {
		return err
	}
	guard := engine.New(options)
	var session script
	if err := guard.Call(engine.Caller{Cwd: workspace}, "bench_session", nil, &session); err != nil {
		return err
	}
	if err := writeFiles(workspace, session.Files); err != nil {
		return err
	}
	for i, step := range session.Steps {
		decision := guard.Handle(engine.Event{
			Kind: step.Kind, Host: "claude", Session: "bench", Cwd: workspace,
			Text: step.Text, HasText: true, Human: true,
			Tool: engine.Tool{Name: step.Tool, ID: strconv.Itoa(i), Args: step.Args, Result: step.Text},
		})
		switch said := decision.Reason + decision.Context; {
		case step.Row != "" && said == "":
			return fmt.Errorf("the guard said nothing at %q, so the count would be too low", step.Row)
		case step.Row != "":
			hear(step.Row, said)
		case said != "":
			hear("other", said)
		}
	}
	return nil
}

func writeFiles(dir string, files map[string]string) error {
	for name, content := range files {
		if !filepath.IsLocal(name) {
			return fmt.Errorf("the session's file %q is outside its workspace", name)
		}
		if err := atomicfile.WriteInFolder(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			return err
		}
	}
	return nil
}

func (table costs) print(out io.Writer) error {
	columns := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(columns, "situation\ttimes\tChinese\tEnglish")
	for _, row := range table {
		fmt.Fprintf(columns, "%s\t%d\t%d\t%d\n", row.Situation, row.Times, row.Characters["zh"], row.Characters["en"])
	}
	return columns.Flush()
}
