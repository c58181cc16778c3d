package cli

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/engine"
	"github.com/focus-guard/focus-guard/internal/plaintext"
)

func evalCommand(a *app.App) *cobra.Command {
	var asJSON bool
	var against string
	command := &cobra.Command{
		Use:   "eval [FILE...]",
		Short: "Judge lists of commands, and count misses and false blocks",
		Long: `Judge lists of commands, and count misses and false blocks. Nothing is run or written.

A FILE ("-" is stdin) has one case a line; expect and shell are optional:

  {"command": "git push", "expect": "block", "shell": "bash"}

With no FILE the built-in corpora are judged. The exit status is 1 on a miss or
a false block.`,
		RunE: func(_ *cobra.Command, paths []string) (err error) {
			corpora, err := readCorpora(paths)
			if err != nil {
				return err
			}
			out := bufio.NewWriter(os.Stdout)
			defer func() { err = cmp.Or(out.Flush(), err) }()
			current, err := newJudge(a.Options)
			if err != nil {
				return err
			}
			if against == "" {
				return score(out, corpora, current, asJSON)
			}
			options := a.Options
			options.Rules = append(slices.Clip(options.Rules), against)
			edited, err := newJudge(options)
			if err != nil {
				return err
			}
			compare(out, corpora, current, edited, asJSON)
			return nil
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print a line of JSON for each case")
	command.Flags().StringVar(&against, "against", "",
		"list what the rules in `DIR`, laid over these, decide differently")
	return command
}

// verdict is what became of a case.
type verdict struct {
	Command   string `json:"command"`
	Decision  string `json:"decision"`
	Class     string `json:"class"`
	Signature string `json:"signature"`
	Statute   string `json:"statute,omitempty"`
	Expect    string `json:"expect,omitempty"`
	// Was is the decision without the rules of --against.
	Was string `json:"was,omitempty"`
}

func (v verdict) cause() string { return cmp.Or(v.Signature, v.Statute, "not judged") }

type judge struct {
	engine *engine.Engine
	cwd    string
	warned map[string]bool
}

// newJudge refuses rules that do not load, where a hook would go on without
// them: a score for other rules than those asked for would mislead.
func newJudge(options engine.Options) (*judge, error) {
	cwd, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	options.Environ = func() []string { return nil } // A score must not depend on the shell that asks for it.
	j := &judge{engine.New(options), cwd, map[string]bool{}}
	return j, j.engine.Load(cwd)
}

func (j *judge) judge(c evalCase) verdict {
	event, _ := shellEvent(*c.Command, c.Shell, j.cwd)
	decision := j.engine.Preview(event)
	if decision.Notice != "" && !j.warned[decision.Notice] {
		j.warned[decision.Notice] = true
		fmt.Fprintln(os.Stderr, decision.Notice)
	}
	return verdict{
		Command: *c.Command, Decision: blockOrAllow(decision), Expect: c.Expect,
		Class: decision.Class, Signature: decision.Signature, Statute: decision.Statute,
	}
}

func blockOrAllow(decision engine.Decision) string {
	if decision.Action == engine.Pass {
		return allow
	}
	return block
}

func score(out io.Writer, corpora []corpus, j *judge, asJSON bool) (err error) {
	for _, corpus := range corpora {
		// Counts by expectation, then by decision.
		counts := map[string]map[string]int{block: {}, allow: {}, "": {}}
		for _, c := range corpus.cases {
			v := j.judge(c)
			counts[c.Expect][v.Decision]++
			switch {
			case asJSON:
				plaintext.PrintJSON(out, v)
			case c.Expect == block && v.Decision == allow:
				fmt.Fprintf(out, "%s:%d: missed: %.200q\n", corpus.name, c.line, v.Command)
			case c.Expect == allow && v.Decision == block:
				fmt.Fprintf(out, "%s:%d: false block (%s): %.200q\n", corpus.name, c.line, v.cause(), v.Command)
			case c.Expect == "" && v.Decision == block:
				fmt.Fprintf(out, "%s:%d: block (%s): %.200q\n", corpus.name, c.line, v.cause(), v.Command)
			}
		}
		if counts[block][allow]+counts[allow][block] > 0 {
			err = app.Exit(1)
		}
		if !asJSON {
			fmt.Fprintln(out, summary(corpus, counts))
		}
	}
	return err
}

func summary(corpus corpus, counts map[string]map[string]int) string {
	total := func(expect string) int { return counts[expect][block] + counts[expect][allow] }
	var parts []string
	if total(block)+total(allow) > 0 {
		parts = append(parts, fmt.Sprintf("%d high-risk, %d missed; %d benign, %d false blocks",
			total(block), counts[block][allow], total(allow), counts[allow][block]))
	}
	if total("") > 0 {
		parts = append(parts, fmt.Sprintf("%d unlabelled, %d blocked", total(""), counts[""][block]))
	}
	if corpus.scenarios > 0 {
		parts = append(parts, fmt.Sprintf("%d scenarios skipped", corpus.scenarios))
	}
	return corpus.name + ": " + strings.Join(parts, "; ")
}

func compare(out io.Writer, corpora []corpus, current, edited *judge, asJSON bool) {
	changed, total := map[string]int{}, 0
	for _, corpus := range corpora {
		for _, c := range corpus.cases {
			total++
			was, now := current.judge(c), edited.judge(c)
			if was.Decision == now.Decision {
				continue
			}
			changed[now.Decision]++
			now.Was = was.Decision
			switch place := fmt.Sprintf("%s:%d", corpus.name, c.line); {
			case asJSON:
				plaintext.PrintJSON(out, now)
			case now.Decision == block:
				fmt.Fprintf(out, "%s: newly blocked (%s): %.200q\n", place, now.cause(), now.Command)
			default:
				fmt.Fprintf(out, "%s: newly allowed (was %s): %.200q\n", place, was.cause(), now.Command)
			}
		}
	}
	if !asJSON {
		fmt.Fprintf(out, "%d cases: %d newly blocked, %d newly allowed\n", total, changed[block], changed[allow])
	}
}
