package authoring

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
	"github.com/focus-guard/focus-guard/engine/author"
)

func rulesCommand(a *app.App) *cobra.Command {
	return trail.Group("rules", "List, check, test and export rules",
		listCommand(a), checkCommand(a), testCommand(a), exportCommand())
}

func listCommand(a *app.App) *cobra.Command {
	var wantJSON bool
	command := &cobra.Command{
		Use:   "list [WORD]",
		Short: "List the statutes, signatures and profiles, with each one's mode and layer",
		Long: "List the statutes, signatures and profiles, " +
			"or those of the kind or layer WORD, or with WORD in their name.",
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, words []string) error {
			rules, err := open(a, nil)
			if err != nil {
				return err
			}
			items, err := rules.List()
			word := strings.Join(words, "")
			items = slices.DeleteFunc(items, func(item author.Item) bool {
				return word != item.Kind && word != item.Layer && !strings.Contains(item.Name, word)
			})
			if err == nil && word != "" && len(items) == 0 {
				fmt.Fprintf(os.Stderr, "focus-guard: no statute, signature or profile matches %q\n", word)
			}
			table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
			defer table.Flush()
			for _, item := range items {
				if wantJSON {
					fmt.Println(asJSON(item))
				} else {
					cells := []string{item.Kind, printable(item.Name), item.Mode, item.Layer, printable(item.Summary)}
					fmt.Fprintln(table, strings.Join(cells, "\t"))
				}
			}
			return err
		},
	}
	command.Flags().BoolVar(&wantJSON, "json", false, "print a line of JSON for each, with its file and line")
	return command
}

func checkCommand(a *app.App) *cobra.Command {
	return &cobra.Command{
		Use:   "check [DIR]",
		Short: "Find the faults in rules, settings and messages",
		Long: `Find the faults in the layers in force, and in DIR laid over them. An untrusted
workspace's layer is read too, but none of it is run.`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, dirs []string) error {
			rules, err := open(a, dirs)
			if err != nil {
				return err
			}
			layers, faults := rules.Check()
			for _, fault := range faults {
				fmt.Fprintln(os.Stderr, printable(fault.Error()))
			}
			if len(faults) > 0 {
				return app.Exit(1)
			}
			for _, warning := range rules.Warnings() {
				fmt.Fprintln(os.Stderr, "warning:", printable(warning))
			}
			fmt.Println("ok:", strings.Join(layers, ", "))
			return nil
		},
	}
}

// tally counts and prints results as they come.
type tally struct {
	verbose                 bool
	tests, examples, failed int
}

func (t *tally) add(result author.Result) {
	if t.examples += result.Examples; result.Examples == 0 {
		t.tests++
	}
	t.failed += len(result.Failures)
	if len(result.Failures) > 0 {
		fmt.Println("FAIL", result.Name)
	} else if t.verbose {
		fmt.Println("ok  ", result.Name)
	}
	for _, failure := range result.Failures {
		for line := range strings.SplitSeq(failure, "\n") {
			fmt.Println("    ", printable(line))
		}
	}
}

func testCommand(a *app.App) *cobra.Command {
	var only string
	var t tally
	command := &cobra.Command{
		Use:   "test [DIR]",
		Short: "Try every signature's examples and run the *_test.star files",
		Long: `Try every signature's examples and run the *_test.star files of the layers in
force, and of DIR laid over them. No command is run, and no real session is touched.`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, dirs []string) error {
			rules, err := open(a, dirs)
			if err == nil {
				err = rules.Test(only, t.add)
			}
			if err != nil {
				return err
			}
			if t.tests+t.examples == 0 {
				return fmt.Errorf("there is no test or example named like %q", only)
			}
			fmt.Printf("tests: %d, examples: %d, failed: %d\n", t.tests, t.examples, t.failed)
			if t.failed > 0 {
				return app.Exit(1)
			}
			return nil
		},
	}
	command.Flags().StringVar(&only, "run", "", "run only those whose name holds `TEXT`")
	command.Flags().BoolVarP(&t.verbose, "verbose", "v", false, "name those that pass too")
	return command
}

func exportCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "export DIR",
		Short: "Write the built-in rules and profiles into a folder, to read or edit",
		Long: "Write the built-in rules and profiles into DIR, for use with --rules DIR or eval --against DIR. " +
			"No file is replaced.",
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, dirs []string) error {
			written, kept, err := author.Export(dirs[0])
			for _, path := range kept {
				fmt.Println("kept your", path)
			}
			return sayUnless(err, fmt.Sprintf("wrote %d files to %s", written, dirs[0]))
		},
	}
}
