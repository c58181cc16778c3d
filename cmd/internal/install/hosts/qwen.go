package hosts

import "time"

func qwenHost() Host {
	h := oneFileHost{
		name: "qwen", dir: qwenDir, entry: shellHandler, checkSwitches: (*Mount).checkDisableAllHooks,
		events: hookEvents("PostToolUseFailure", "SubagentStop"), timeout: qwenTimeout,
	}.host()
	h.Canary, h.NextStep = ClaudeCanary("run_shell_command"), "Start a new Qwen Code session."
	return h
}

func qwenDir(s *Setup) string { return s.hostDir("QWEN_HOME", ".qwen") }

// Qwen Code counts seconds, but takes 1,000 or more for milliseconds.
func qwenTimeout(number int64) time.Duration {
	if number >= 1000 {
		return time.Duration(number) * time.Millisecond
	}
	return time.Duration(number) * time.Second
}
