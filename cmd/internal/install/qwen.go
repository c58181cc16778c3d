package install

func qwenHost() host {
	h := oneFileHost{
		name: "qwen", dir: qwenDir, entry: shellHandler, checkSwitches: (*mount).checkDisableAllHooks,
		events: hookEvents("PostToolUseFailure", "SubagentStop"),
	}.host()
	h.canary, h.nextStep = claudeCanary("run_shell_command"), "Start a new Qwen Code session."
	return h
}

func qwenDir(s *setup) string { return s.hostDir("QWEN_HOME", ".qwen") }
