package hosts

import (
	"context"
	"fmt"
	"os/exec"
	"slices"
	"sync"
	"time"

	"github.com/focus-guard/focus-guard/cmd/internal/install/edit"
)

// claudePredatesNewEvents reports a Claude Code older than the first that is known to have
// them. It would stop at a warning on each start, and before 2.1.101 it would run no
// hook of that file. Without one on PATH, it is presumed to be current.
var claudePredatesNewEvents = sync.OnceValue(func() bool {
	ctx, cancel := context.WithTimeout(context.Background(), HookTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, "claude", "--version")
	cmd.WaitDelay = time.Second
	out, _ := cmd.Output()
	version := make([]int, 3)
	_, err := fmt.Sscanf(string(out), "%d.%d.%d", &version[0], &version[1], &version[2])
	return err == nil && slices.Compare(version, []int{2, 1, 358}) < 0
})

// checkClaudeSwitches reports the settings that stop all hooks. The last file that has one decides it.
func (m *Mount) checkClaudeSwitches(files []string, docs map[string]*edit.JSON) {
	for _, setting := range []string{"disableAllHooks", "env.CLAUDE_CODE_SIMPLE", "env.CLAUDE_CODE_SAFE_MODE"} {
		for _, file := range slices.Backward(files) {
			value := docs[file].Get(setting)
			if value.Bool() {
				m.Report("remove that setting", "%s in %s switches the guard off", setting, file)
			}
			if value.Exists() {
				break
			}
		}
	}
}

func (m *Mount) checkClaudeEvents(file string) {
	m.checkHooks("claude", claudeHooksHere())
	for _, event := range claudeNewEvents {
		if len(onEvent(m.Hooks, event)) > 0 && claudePredatesNewEvents() {
			const problem = "this Claude Code is too old for %s, over which it warns or drops all of %s"
			m.Report(Reinstall("claude"), problem, event, file)
		}
	}
}
