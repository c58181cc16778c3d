// Package tools lists the tools that the guard offers to agents, whether over
// MCP or through the DSH plugin.
package tools

import (
	"cmp"
	"context"
	"time"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/cmd/internal/codexcmd"
	"github.com/focus-guard/focus-guard/engine"
)

// Longest is how long a host should wait for a tool: more than the longest
// deadline that a Codex run may have.
const Longest = 62 * time.Minute

// Tool is one tool. Its texts come from the rule pack.
type Tool struct {
	Name        string         `json:"name"`
	Description string         `json:"description"`
	Schema      map[string]any `json:"schema"`
	ReadOnly    bool           `json:"read_only"`
}

// Request is one call of a tool.
type Request struct {
	Args map[string]any
	// Cwd is where the host says that the caller works, if the hook has not.
	Cwd string
	// Progress may be nil.
	Progress func(line string)
}

// List returns the tools on offer. Those for Codex are among them only if the
// settings enable delegation.
func List(a *app.App) ([]Tool, error) {
	var list []Tool
	if err := a.Engine().Call(engine.Caller{}, "tool_list", nil, &list); err != nil {
		return nil, err
	}
	return list, nil
}

// Environment names the variables that the tools read or hand to Codex, for a
// host that passes its servers only those that are named.
func Environment() []string {
	return []string{"CODEX_BIN", "CODEX_HOME", "CODEX_API_KEY", "OPENAI_API_KEY", "DSH_HOME", "USE_CODEX_STATE"}
}

// Call answers with text for the model, a refusal included. The tool checks its
// arguments itself, as no host enforces the schema. After ctx is cancelled it may
// take some seconds to end the processes that it started.
//
// Who calls is known only from the ticket that the hook left for this very call:
// hosts name a session in ways of their own or not at all, and none names the subagent.
func (tool Tool) Call(ctx context.Context, a *app.App, request Request) (text string) {
	caller, judged := a.Engine().Claim(tool.Name, request.Args)
	caller.Cwd = cmp.Or(caller.Cwd, request.Cwd)
	var err error
	switch {
	case !judged && !tool.ReadOnly:
		err = a.Engine().Call(caller, "unseen_call", map[string]any{"tool": tool.Name}, &text)
	case tool.Name == "codex_run":
		text = codexcmd.Run(ctx, a, caller, request.Args, request.Progress)
	case tool.Name == "codex_status":
		text, err = codexcmd.Status(ctx, a, caller)
	case tool.Name == "codex_switch" || tool.Name == "codex_danger":
		text, err = codexcmd.Switch(a, caller, tool.Name, request.Args)
	default:
		err = a.Engine().Call(caller, tool.Name, request.Args, &text)
	}
	if err != nil {
		return err.Error()
	}
	return text
}
