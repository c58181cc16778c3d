package codex

import (
	"context"
	"fmt"
	"strings"
)

// hookTimeoutSec is well above the time after which the guard gives up by itself.
const hookTimeoutSec = 30

// Guard is a hook that is injected into one run and trusted for it alone.
// Nothing is written to Codex's settings.
type Guard struct {
	// Command is the hook, as a line for the shell.
	Command string
	// Replaces picks, by their commands, the installed hooks that this one
	// stands in for. They are off for the run, so no event is judged twice.
	Replaces func(command string) bool
	// Heard reports whether the hook has run. Codex skips a hook that it does
	// not trust, and carries on after one that fails, without a word.
	Heard func() bool
}

func guardedEvents() []string {
	return []string{"SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop"}
}

// flags returns the arguments that put the guard in force.
func (g *Guard) flags(ctx context.Context, program, dir string) ([]string, error) {
	flags := []string{"--enable", "hooks"}
	for _, event := range guardedEvents() {
		flags = append(flags, "-c", fmt.Sprintf(`hooks.%s=[{hooks=[{type="command",command=%s,timeout=%d}]}]`,
			event, quoted(g.Command), hookTimeoutSec))
	}
	states := g.computedTrust()
	if hooks, answered := listHooks(ctx, program, dir, flags); answered {
		var err error
		if states, err = g.listedTrust(hooks); err != nil {
			return nil, err
		}
	}
	return append(flags, "-c", "hooks.state={"+strings.Join(states, ",")+"}"), nil
}

// computedTrust is for a Codex that cannot list its hooks.
func (g *Guard) computedTrust() (states []string) {
	for _, event := range guardedEvents() {
		key := TrustKey("/<session-flags>/config.toml", event, 0, 0)
		states = append(states, trusted(key, TrustHash(event, g.Command, hookTimeoutSec)))
	}
	return states
}

// listedTrust takes keys and hashes from Codex itself, whose formula is internal.
func (g *Guard) listedTrust(hooks []listedHook) (states []string, err error) {
	loaded := map[string]bool{}
	for _, hook := range hooks {
		if hook.Command == g.Command {
			loaded[snakeCase(hook.EventName)] = true
			states = append(states, trusted(hook.Key, hook.CurrentHash))
		} else if g.Replaces != nil && g.Replaces(hook.Command) {
			states = append(states, quoted(hook.Key)+"={enabled=false}")
		}
	}
	for _, event := range guardedEvents() {
		if !loaded[snakeCase(event)] {
			return nil, fmt.Errorf("the %s hook is missing from the hooks that Codex loads", event)
		}
	}
	return states, nil
}

func trusted(key, hash string) string {
	return fmt.Sprintf("%s={enabled=true,trusted_hash=%s}", quoted(key), quoted(hash))
}
