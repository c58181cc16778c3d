// Package tools lists the tools that the guard offers to agents, whether over
// MCP or through the DSH plugin.
package tools

import (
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
	Handle      Handler        `json:"-"`
}

// Handler answers a call with text for the model, a refusal included. It checks
// args itself, as no host enforces the schema. progress may be nil. After ctx
// is cancelled it may take some seconds to end the processes that it started.
type Handler func(ctx context.Context, a *app.App, caller engine.Caller, args map[string]any, progress func(line string)) string

// List returns the tools on offer. Those for Codex are among them only if the
// settings enable delegation.
func List(a *app.App) ([]Tool, error) {
	var list []Tool
	if err := a.Engine().Call(engine.Caller{}, "tool_list", nil, &list); err != nil {
		return nil, err
	}
	for i := range list {
		list[i].Handle = handlerOf(list[i].Name)
	}
	return list, nil
}

// Environment names the variables that the tools read or hand to Codex, for a
// host that passes its servers only those that are named.
func Environment() []string {
	return []string{"CODEX_BIN", "CODEX_HOME", "CODEX_API_KEY", "OPENAI_API_KEY", "DSH_HOME", "USE_CODEX_STATE"}
}

func handlerOf(name string) Handler {
	return func(ctx context.Context, a *app.App, caller engine.Caller, args map[string]any, progress func(string)) string {
		var text string
		var err error
		switch name {
		case "codex_run":
			text = codexcmd.Run(ctx, a, caller, args, progress)
		case "codex_status":
			text, err = codexcmd.Status(ctx, a, caller)
		case "codex_switch", "codex_danger":
			text, err = codexcmd.Switch(a, caller, name, args)
		default:
			err = a.Engine().Call(caller, name, args, &text)
		}
		if err != nil {
			return err.Error()
		}
		return text
	}
}
