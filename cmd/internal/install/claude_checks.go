package install

import (
	"context"
	"fmt"
	"os/exec"
	"slices"
	"sync"
	"time"

	"github.com/focus-guard/focus-guard/cmd/internal/install/edit"
)

// claudeDropsUnknownEvents reports a Claude Code before 2.1.101, which runs no hook
// of a file that names an event it does not know. Without one on PATH, it is presumed newer.
var claudeDropsUnknownEvents = sync.OnceValue(func() bool {
	ctx, cancel := context.WithTimeout(context.Background(), hookTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, "claude", "--version")
	cmd.WaitDelay = time.Second
	out, _ := cmd.Output()
	version := make([]int, 3)
	_, err := fmt.Sscanf(string(out), "%d.%d.%d", &version[0], &version[1], &version[2])
	return err == nil && slices.Compare(version, []int{2, 1, 101}) < 0
})

// checkClaudeSwitches reports the settings that stop all hooks. The last file that has one decides it.
func (m *mount) checkClaudeSwitches(files []string, docs map[string]*edit.JSON) {
	for _, setting := range []string{"disableAllHooks", "env.CLAUDE_CODE_SIMPLE", "env.CLAUDE_CODE_SAFE_MODE"} {
		for _, file := range slices.Backward(files) {
			value := docs[file].Get(setting)
			if value.Bool() {
				m.report("remove that setting", "%s in %s switches the guard off", setting, file)
			}
			if value.Exists() {
				break
			}
		}
	}
}

func (m *mount) checkClaudeEvents(file string) {
	m.checkHooks("claude", claudeHooksHere())
	if len(onEvent(m.hooks, claudeSkillEvent)) > 0 && claudeDropsUnknownEvents() {
		m.report(reinstall("claude"), "this Claude Code is too old to know %s, so it drops all of %s", claudeSkillEvent, file)
	}
}
