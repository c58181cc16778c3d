// Package undo has the commands that take a task back, and forward again. What
// they choose and say is in rules/undo/commands.
package undo

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
	"github.com/focus-guard/focus-guard/engine"
)

// request is what the rules' commands are asked.
type request struct {
	ID        string   `json:"id"`
	To        int      `json:"to"`
	Paths     []string `json:"paths"`
	FilesOnly bool     `json:"files_only"`
	Redo      bool     `json:"redo"`
	Diff      bool     `json:"diff"`
	JSON      bool     `json:"json"`
	// Unasked says that the plan will be carried out without a question.
	Unasked  bool `json:"unasked"`
	OnScreen bool `json:"on_screen"`
}

// answer is what they return.
type answer struct {
	Heading string          `json:"heading"`
	Diffs   []fileDiff      `json:"diffs"`
	Lines   []string        `json:"lines"`
	Data    json.RawMessage `json:"data"`
	// Agreed names what was shown, so that nothing else is done.
	Agreed json.RawMessage `json:"agreed"`
	// Question is "" if nothing would change.
	Question string `json:"question"`
	Declined string `json:"declined"`
	Problem  string `json:"problem"`
}

// run is one use of either command.
type run struct {
	*app.App
	request
	command                  *cobra.Command
	list, steps, dryRun, yes bool
}

// Commands returns this package's part of the command line.
func Commands(a *app.App) []*cobra.Command { return []*cobra.Command{undoCommand(a), redoCommand(a)} }

func undoCommand(a *app.App) *cobra.Command {
	r := newRun(a, &cobra.Command{
		Use:   "undo [ID] [-- PATH...]",
		Short: "Take back this workspace's last task, or a part of it",
		Long: "Take back this workspace's last task, or the one with that id: its files and its local git work.\n" +
			"It shows the changes and asks first. Running it again goes further back, and redo comes forward.",
		Example: "  focus-guard undo --steps\n  focus-guard undo --to 3\n  focus-guard undo -- src/main.go",
	})
	flags := r.command.Flags()
	flags.BoolVar(&r.list, "list", false, "list the tasks, with their time, prompt and files")
	flags.BoolVar(&r.steps, "steps", false, "list the task's steps, each with its call and its files")
	flags.IntVar(&r.To, "to", 0, "keep steps 1 to `N`, and take back the rest")
	flags.BoolVar(&r.FilesOnly, "files-only", false, "leave git's branches, stash and index alone")
	r.command.MarkFlagsMutuallyExclusive("list", "steps", "to")
	return r.command
}

func redoCommand(a *app.App) *cobra.Command {
	r := newRun(a, &cobra.Command{
		Use:   "redo [ID]",
		Short: "Reverse the last undo, or the last one of the task with that id",
	})
	r.Redo = true
	return r.command
}

func newRun(a *app.App, command *cobra.Command) *run {
	r := &run{App: a, command: command}
	command.RunE = func(_ *cobra.Command, args []string) error {
		r.Unasked, r.OnScreen = r.yes && !r.dryRun, trail.IsTerminal(command.OutOrStdout())
		if err := r.readOperands(args); err != nil {
			return err
		} else if r.list {
			return r.show("undo-list")
		} else if r.steps {
			return r.show("undo-steps")
		}
		return r.takeBack()
	}
	command.Flags().BoolVar(&r.Diff, "diff", false, "show every change, line by line")
	command.Flags().BoolVar(&r.dryRun, "dry-run", false, "only show what would change")
	command.Flags().BoolVarP(&r.yes, "yes", "y", false, "do not ask")
	command.Flags().BoolVar(&r.JSON, "json", false, "print JSON")
	return r
}

func (r *run) readOperands(args []string) error {
	r.Paths = []string{}
	dash := r.command.ArgsLenAtDash()
	if dash >= 0 {
		args, r.Paths = args[:dash], append(r.Paths, args[dash:]...)
	}
	switch {
	case dash >= 0 && (r.Redo || r.list):
		return errors.New("paths do not go with redo or --list")
	case dash >= 0 && (len(r.Paths) == 0 || slices.Contains(r.Paths, "")):
		// An empty variable must not widen the undo to the whole task.
		return errors.New("a path is missing after --")
	case len(args) > 1:
		return fmt.Errorf("give one task's id, not %q; paths go after --", strings.Join(args, " "))
	case r.To < 0:
		return fmt.Errorf("there is no step %d: steps are numbered from 1, and --to 0 keeps none", r.To)
	}
	r.ID = strings.Join(args, "")
	return nil
}

func (r *run) call(name string, args any) (result answer, err error) {
	line := trail.NewProgress(r.command.ErrOrStderr())
	defer line.Clear()
	err = r.Engine().CallWatched(engine.Caller{}, name, args, &result, func(done, total int) {
		line.Update(func() string { return fmt.Sprintf("%s: %d of %d files", r.command.Name(), done, total) })
	})
	return result, err
}

func (r *run) show(name string) error {
	shown, err := r.call(name, r.request)
	if err != nil {
		return err
	} else if r.JSON {
		return r.report(shown)
	}
	return page(r.command.OutOrStdout(), shown)
}

func (r *run) takeBack() error {
	shown, err := r.call("undo-plan", r.request)
	if err != nil {
		return err
	}
	asks := !r.dryRun && !r.yes && shown.Question != ""
	// Beside JSON, what is meant for a person goes to the standard error.
	person := r.command.OutOrStdout()
	if r.JSON {
		person = r.command.ErrOrStderr()
	}
	if !r.JSON || asks {
		if err := r.preview(person, shown); err != nil {
			return err
		}
	}
	if declined := asks && !r.agrees(person, shown.Question); declined || r.dryRun {
		if shown.Lines = nil; declined {
			shown.Problem = shown.Declined
		}
		return r.report(shown)
	}
	done, err := r.call("undo", shown.Agreed)
	if err != nil {
		return err
	}
	return r.report(done)
}

// preview leaves the list on the screen for the question, and only the diffs in the pager.
func (r *run) preview(out io.Writer, shown answer) error {
	if err := printLines(out, shown.Heading); err != nil {
		return err
	}
	if len(shown.Diffs) > 0 {
		if err := page(out, answer{Diffs: shown.Diffs}); err != nil {
			return err
		}
	}
	return printLines(out, shown.Lines...)
}

// agrees takes the end of the input for a no.
func (r *run) agrees(out io.Writer, question string) bool {
	fmt.Fprint(out, question+" ")
	reply, err := bufio.NewReader(r.command.InOrStdin()).ReadString('\n')
	if err != nil || !trail.IsTerminal(out) {
		fmt.Fprintln(out)
	}
	var agreed bool
	return r.Engine().Call(engine.Caller{}, "undo-agrees", map[string]any{"reply": reply}, &agreed) == nil && agreed
}

func (r *run) report(result answer) (err error) {
	if r.JSON {
		err = json.NewEncoder(r.command.OutOrStdout()).Encode(result.Data)
	} else {
		err = printLines(r.command.OutOrStdout(), result.Lines...)
	}
	if err != nil || result.Problem == "" {
		return err
	}
	return errors.New(trail.Printable(result.Problem))
}
