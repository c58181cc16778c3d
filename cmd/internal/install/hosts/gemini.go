package hosts

import (
	"path/filepath"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"github.com/focus-guard/focus-guard/cmd/internal/install/edit"
)

func geminiHost() Host {
	// Its timeouts are in milliseconds, and it refuses a call whose hook exits 127, as a missing program does.
	entry := func(argv []string) handler {
		entry := shellHandler(argv)
		entry.Command, entry.Timeout = failingWith(1, entry.Command), int(HookTimeout.Milliseconds())
		return entry
	}
	h := oneFileHost{
		name: "gemini", dir: geminiDir, entry: entry, checkSwitches: checkGeminiSwitches,
		timeout: func(number int64) time.Duration { return time.Duration(number) * time.Millisecond },
		events:  []string{"SessionStart", "BeforeAgent", "BeforeTool", "AfterTool", "AfterAgent"},
	}.host()
	h.Canary, h.Denial, h.NextStep = geminiCanary, geminiDenial, "Start a new Gemini CLI session."
	return h
}

// GEMINI_CLI_HOME stands for the user's home, not for the folder in it.
func geminiDir(s *Setup) string { return filepath.Join(s.hostDir("GEMINI_CLI_HOME", ""), ".gemini") }

func geminiCanary(cwd, command string) map[string]any {
	payload := ClaudeCanary("run_shell_command")(cwd, command)
	payload["hook_event_name"] = "BeforeTool"
	return payload
}

func geminiDenial(got Answer) string {
	if got.Status == 2 {
		return got.Stderr
	}
	return reasonIf(got, "decision", "deny", "reason")
}

func checkGeminiSwitches(m *Mount, file string, doc *edit.JSON) {
	if doc.Get("hooksConfig.enabled").Type == gjson.False {
		m.Report("remove that setting", "hooksConfig.enabled in %s switches the guard off", file)
	}
	for _, disabled := range doc.Get("hooksConfig.disabled").Array() {
		isNamed := func(h Hook) bool { return h.entry.Get("command").Str == disabled.Str }
		if slices.ContainsFunc(m.Hooks, isNamed) {
			m.Report("remove it from that list", "hooksConfig.disabled in %s names the guard's hook", file)
		}
	}
}
