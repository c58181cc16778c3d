package install

import "time"

func qwenHost() host {
	h := oneFileHost{
		name: "qwen", dir: qwenDir, entry: shellHandler, checkSwitches: (*mount).checkDisableAllHooks,
		events: hookEvents("PostToolUseFailure", "SubagentStop"), timeout: qwenTimeout,
	}.host()
	h.canary, h.nextStep = claudeCanary("run_shell_command"), "Start a new Qwen Code session."
	return h
}

func qwenDir(s *setup) string { return s.hostDir("QWEN_HOME", ".qwen") }

// Qwen Code counts seconds, but takes 1,000 or more for milliseconds.
func qwenTimeout(number int64) time.Duration {
	if number >= 1000 {
		return time.Duration(number) * time.Millisecond
	}
	return time.Duration(number) * time.Second
}
