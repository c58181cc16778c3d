package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
	"github.com/focus-guard/focus-guard/engine"
)

// request is an entry of a session's ledger, as rules/approval/commands/rule.star lists it.
type request struct {
	ID      string `json:"id"`
	State   string `json:"state"`
	Command string `json:"command"`
	Cwd     string `json:"cwd"`
	Kind    string `json:"kind"`
	Loss    string `json:"loss"`
	session engine.SessionInfo
}

func (r request) print() {
	fmt.Printf("%s  %s, %s\n  %s\n  in %s (%s session %s)\n", r.ID, r.Kind, r.State,
		trail.Printable(r.Command), trail.Printable(r.Cwd), r.session.Host, trail.Printable(r.session.ID))
	if r.Loss != "" {
		fmt.Printf("  %s\n", trail.Printable(r.Loss))
	}
}

func approveCommand(a *app.App) *cobra.Command {
	command := rulingCommand(a, "approve", "Grant a request once, or lift a bar", "barred")
	command.Flags().Bool("always", false, "also allow its narrowest kind in this repository from now on")
	return command
}

func rulingCommand(a *app.App, name, short string, otherState string) *cobra.Command {
	return &cobra.Command{
		Use:   name + " [ID]",
		Short: short,
		Long: short + ".\n\n" +
			"Without an ID it acts on this workspace's only request, or lists them if there are several.",
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, ids []string) error {
			chosen, err := chooseRequest(a.Engine(), ids, otherState)
			if err != nil {
				return err
			}
			chosen.print()
			var outcome string
			always, _ := command.Flags().GetBool("always") // reject has no such flag
			args := map[string]any{"id": chosen.ID, "always": always}
			if err := a.Engine().Call(app.CallerOf(chosen.session), name, args, &outcome); err != nil {
				return err
			}
			fmt.Println(trail.Printable(outcome))
			return nil
		},
	}
}

// chooseRequest never guesses: without an id there must be just one request
// here. One in otherState counts only when none is pending.
func chooseRequest(e *engine.Engine, ids []string, otherState string) (request, error) {
	workspace := engine.Workspace(".")
	all, err := listRequests(e, workspace)
	isMeant := func(r request) bool {
		return slices.Contains(ids, r.ID) || len(ids) == 0 && (r.State == "pending" || r.State == otherState)
	}
	if !slices.ContainsFunc(all, isMeant) {
		all, err = listRequests(e, "")
	}
	if err != nil {
		return request{}, err
	}
	where := func(keep func(request) bool) []request {
		return slices.DeleteFunc(slices.Clone(all), func(r request) bool { return !keep(r) })
	}
	if len(ids) > 0 {
		if named := where(func(r request) bool { return r.ID == ids[0] }); len(named) > 0 {
			return named[0], nil
		}
		return request{}, fmt.Errorf("there is no request %q; it may have expired", ids[0])
	}
	choices := where(func(r request) bool { return r.session.Workspace == workspace && r.State == "pending" })
	if len(choices) == 0 {
		choices = where(func(r request) bool { return r.session.Workspace == workspace && r.State == otherState })
	}
	// Sessions that have ended may have asked the very same. The newest comes first.
	isAnother := func(r request) bool {
		first := choices[0]
		return r.Command != first.Command || r.Cwd != first.Cwd || r.ID != first.ID && r.session.ID == first.session.ID
	}
	if len(choices) > 0 && !slices.ContainsFunc(choices, isAnother) {
		return choices[0], nil
	}
	if len(choices) == 0 {
		choices = where(func(r request) bool { return r.State == "pending" })
	}
	if len(choices) == 0 {
		return request{}, errors.New("no request is waiting")
	}
	for _, choice := range choices {
		choice.print()
	}
	return request{}, errors.New("name the request by its ID")
}

// listRequests returns those of a workspace, or all if it is "".
func listRequests(e *engine.Engine, workspace string) (all []request, err error) {
	open, err := e.Requests(workspace)
	for _, each := range open {
		r := request{session: each.Session}
		if err := json.Unmarshal(each.Entry, &r); err != nil {
			return nil, err
		}
		all = append(all, r)
	}
	if len(all) > 0 {
		return all, nil // one unreadable session does not hold up another's request
	}
	return nil, err
}
