package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/cmd/internal/host"
	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
	"github.com/focus-guard/focus-guard/engine"
	"github.com/focus-guard/focus-guard/internal/plaintext"
)

// reasoning is the shape in which rules/explain.star tells how a decision came about.
type reasoning struct {
	Activity string `json:"activity,omitempty"`
	Commands []struct {
		Argv []string `json:"argv"`
		Cwd  string   `json:"cwd"`
	} `json:"commands"`
	Reads    []string `json:"reads"`
	Writes   []string `json:"writes"`
	Findings []struct {
		Kind      string `json:"kind"`
		Statute   string `json:"statute"`
		Name      string `json:"name"`
		Signature string `json:"signature,omitempty"`
		Evidence  string `json:"evidence,omitempty"`
		Source    string `json:"source"`
		Priority  int    `json:"priority"`
		Outcome   string `json:"outcome"`
	} `json:"findings"`
	Why string `json:"why"`
}

func explainCommand(a *app.App) *cobra.Command {
	var asJSON bool
	var shell, payloadFile, hostName string
	command := &cobra.Command{
		Use:   "explain COMMAND",
		Short: "Show how a command or a hook payload is judged",
		Long: `Show how a command is parsed, which rules match, and why one wins. Nothing is run or written.

It is judged in this workspace's newest session. Where there is none, the
statutes that need one are named as not tried.

With --payload it explains a whole hook payload instead, in that payload's session.
"-" reads a command or a payload from stdin.`,
		Example: "  focus-guard explain 'sudo rm -r build'\n  focus-guard explain --payload pre-tool.json",
		RunE: func(_ *cobra.Command, words []string) error {
			event, err := eventToExplain(strings.Join(words, " "), shell, payloadFile, hostName)
			if err != nil {
				return err
			}
			event = inLiveSession(a, event)
			if err := a.Engine().Load(event.Cwd); err != nil {
				return err
			}
			explanation, err := a.Engine().Explain(event)
			if err != nil {
				return err
			}
			return printExplanation(explanation, asJSON)
		},
	}
	command.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		return fmt.Errorf("%w; put the command in quotes, as in: explain 'ls -l'", err)
	})
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	command.Flags().StringVar(&shell, "shell", "bash", "bash, powershell or cmd")
	command.Flags().StringVar(&payloadFile, "payload", "", "explain the hook payload in `FILE`")
	command.Flags().StringVar(&hostName, "host", "", "the payload's host (default: told from the payload)")
	return command
}

// inLiveSession puts an event that names no session into the workspace's newest, if it has one.
func inLiveSession(a *app.App, event engine.Event) engine.Event {
	if event.Session != "" {
		return event
	}
	if caller, err := a.Caller(""); err == nil {
		event.Session, event.Host = caller.Session, caller.Host
	}
	return event
}

func eventToExplain(text, shell, payloadFile, hostName string) (event engine.Event, err error) {
	input := []byte(text)
	switch {
	case (text == "") == (payloadFile == ""):
		return event, errors.New("give either a command, in quotes, or --payload FILE")
	case text == "-" || payloadFile == "-":
		input, err = io.ReadAll(os.Stdin)
	case payloadFile != "":
		input, err = os.ReadFile(payloadFile)
	}
	if err == nil {
		text, err = plaintext.Decode(input)
	}
	if err != nil {
		return event, err
	}
	if strings.TrimSpace(text) == "" {
		return event, errors.New("there is nothing to explain: the input is empty")
	}
	if payloadFile == "" && !beginsAsObject(text) {
		return shellEvent(text, shell, "")
	}
	if event, err = host.Decode(hostName, input); err == nil && event.Kind == "" {
		err = errors.New("the guard ignores this kind of event")
	}
	return event, err
}

// beginsAsObject looks only for {"key": so that a torn payload is reported, and
// not allowed as a harmless command.
func beginsAsObject(text string) bool {
	opening, rest, _ := strings.Cut(text, `"`)
	_, rest, _ = strings.Cut(rest, `"`)
	return strings.TrimSpace(opening) == "{" && strings.HasPrefix(strings.TrimSpace(rest), ":")
}

func printExplanation(explanation engine.Explanation, asJSON bool) error {
	var r reasoning
	if explanation.Detail != nil {
		if err := json.Unmarshal(explanation.Detail, &r); err != nil {
			return fmt.Errorf("rules/explain.star: %w", err)
		}
	}
	decision := explanation.Decision
	if asJSON {
		plaintext.PrintJSON(os.Stdout, struct {
			Verdict string `json:"decision"`
			engine.Decision
			reasoning
			Untried []string `json:"untried,omitempty"`
		}{blockOrAllow(decision), decision, r, explanation.Untried})
		return nil
	}
	field := func(label, text string) {
		if text != "" {
			fmt.Printf("%-9s %s\n", label, trail.Printable(text))
		}
	}
	for _, command := range r.Commands {
		field("runs", fmt.Sprintf("%.120q in %s", command.Argv, command.Cwd))
	}
	field("reads", strings.Join(r.Reads, ", "))
	field("writes", strings.Join(r.Writes, ", "))
	field("activity", r.Activity)
	for _, f := range r.Findings {
		field("finding", fmt.Sprintf("%s %s of %s, priority %d: %s", f.Kind, f.Name, f.Statute, f.Priority, f.Outcome))
		field("", f.Evidence)
		field("", f.Source)
	}
	field("decision", strings.TrimSuffix(blockOrAllow(decision)+": "+r.Why, ": "))
	if len(explanation.Untried) > 0 {
		field("not tried", strings.Join(explanation.Untried, ", ")+" (these need a session in this workspace)")
	}
	field("reason", decision.Reason)
	field("context", decision.Context)
	field("notice", decision.Notice)
	return nil
}
