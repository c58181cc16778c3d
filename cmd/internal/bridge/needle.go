package bridge

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
	"github.com/focus-guard/focus-guard/internal/plaintext"
)

// needleTools declares the one tool through which Needle, which writes no free
// text, can give a verdict.
//
//go:embed needle_tools.json
var needleTools []byte

// noVerdict is the exit status that sends the sentinel back to its heuristics.
const noVerdict = 3

// needle is configured by flags alone. The hook runs it, and no environment
// variable may name a program for the hook to run.
type needle struct {
	program, address string
	extra            []string
	timeout          time.Duration
	minConfidence    float64
}

// judgement is the answer of an external judge to the sentinel.
type judgement struct {
	Verdict string   `json:"verdict"`
	Reasons []string `json:"reasons"`
}

func needleCommand() *cobra.Command {
	var n needle
	var printTools bool
	cmd := &cobra.Command{
		Use:   "needle [-- NEEDLE-ARGUMENTS]",
		Short: "Act as the sentinel's external judge by asking Needle",
		Long: `Read {"command": ...} on standard input and print {"verdict": ..., "reasons": [...]}. ` +
			"Exit 3 if there is no verdict.",
		RunE: func(cmd *cobra.Command, args []string) error {
			if printTools {
				_, err := cmd.OutOrStdout().Write(needleTools)
				return err
			}
			n.extra = args
			answer, err := n.judge(cmd.Context(), cmd.InOrStdin())
			if err != nil {
				fmt.Fprintln(cmd.ErrOrStderr(), "focus-guard: no verdict:", trail.Printable(err.Error()))
				return app.Exit(noVerdict)
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s\n", encode(answer))
			return err
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&n.program, "bin", "needle", "run this `PROGRAM`")
	flags.StringVar(&n.address, "url", "", "ask the Needle that serves at `URL` instead")
	flags.DurationVar(&n.timeout, "timeout", 1500*time.Millisecond,
		"give up after this long; keep it under the sentinel's own limit")
	flags.Float64Var(&n.minConfidence, "min-confidence", 0.5, "disregard an answer less confident than this")
	flags.BoolVar(&printTools, "print-tools", false, "print the tools file that a Needle server must be started with")
	cmd.MarkFlagsMutuallyExclusive("bin", "url")
	return cmd
}

func (n needle) judge(ctx context.Context, input io.Reader) (judgement, error) {
	var question struct{ Command string }
	if err := json.NewDecoder(plaintext.NewReader(input)).Decode(&question); err != nil || question.Command == "" {
		return judgement{}, errors.New(`standard input must be {"command": "..."}`)
	}
	ctx, cancel := context.WithTimeout(ctx, n.timeout)
	defer cancel()
	// The opening words also keep a command from being taken for a flag.
	reply, err := n.ask(ctx, "Give the verdict on this shell command: "+question.Command)
	if ctx.Err() != nil {
		return judgement{}, fmt.Errorf("no answer within %s", n.timeout)
	} else if err != nil {
		return judgement{}, err
	}
	return n.interpret(reply)
}

func (n needle) ask(ctx context.Context, prompt string) ([]byte, error) {
	if n.address != "" {
		return n.askServer(ctx, prompt)
	}
	folder, err := os.MkdirTemp("", "focus-guard-needle-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	tools := filepath.Join(folder, "tools.json")
	if err := os.WriteFile(tools, needleTools, 0o600); err != nil {
		return nil, err
	}
	args := slices.Concat(n.extra, []string{"--tools", tools, "--prompt", prompt})
	child := exec.CommandContext(ctx, n.program, args...)
	child.WaitDelay = 100 * time.Millisecond
	reply, err := child.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%s: %w: %.200s", n.program, err, bytes.TrimSpace(exit.Stderr))
	}
	return reply, err
}

// askServer starts a new conversation first, or earlier commands would colour this verdict.
func (n needle) askServer(ctx context.Context, prompt string) ([]byte, error) {
	_, err := post(ctx, n.address, "/reset", contentType("application/json"), []byte("{}"))
	// A server that has no such route is still asked.
	if refused, _ := errors.AsType[refusal](err); err != nil && refused.status != http.StatusNotFound {
		return nil, fmt.Errorf("cannot reset the conversation: %w", err)
	}
	question := encode(map[string]string{"input": prompt})
	return post(ctx, n.address, "/complete", contentType("application/json"), question)
}

func (n needle) interpret(reply []byte) (judgement, error) {
	var answer struct {
		Calls []struct {
			Name      string
			Arguments struct{ Verdict, Reason string }
		} `json:"function_calls"`
		Confidence *float64
	}
	// The program may print lines of its own around the answer.
	_, object, _ := bytes.Cut(append([]byte("\n"), bytes.TrimSpace(reply)...), []byte("\n{"))
	if err := json.NewDecoder(bytes.NewReader(append([]byte("{"), object...))).Decode(&answer); err != nil {
		return judgement{}, fmt.Errorf("the answer is not a tool call: %.200s", bytes.TrimSpace(reply))
	}
	if len(answer.Calls) == 0 {
		return judgement{}, errors.New("the model declined to call the verdict tool")
	}
	if answer.Confidence != nil && *answer.Confidence < n.minConfidence {
		return judgement{}, fmt.Errorf("confidence %g is below %g", *answer.Confidence, n.minConfidence)
	}
	tool, said := answer.Calls[0].Name, answer.Calls[0].Arguments
	if tool != "verdict" || !slices.Contains([]string{"allow", "flag", "block"}, said.Verdict) {
		return judgement{}, fmt.Errorf("the model called %s(%q), which was not offered", tool, said.Verdict)
	}
	return judgement{said.Verdict, []string{"needle: " + cmp.Or(said.Reason, said.Verdict)}}, nil
}
