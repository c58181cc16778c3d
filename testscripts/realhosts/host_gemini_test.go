//go:build realhosts

package realhosts

import (
	"os/exec"
	"testing"
)

const geminiSettings = `{
  // The comment must survive the installer, and Gemini CLI must still read the file.
  "security": {"auth": {"selectedType": "gemini-api-key"}, "folderTrust": {"enabled": false}},
  "model": {"name": "gemini-2.5-pro"},
  "general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false},
  "privacy": {"usageStatisticsEnabled": false}, "telemetry": {"enabled": false}
}
`

var geminiCLI = cliHost{
	name: "gemini",
	prepare: func(m *machine, modelURL string) {
		m.write("~/.gemini/settings.json", geminiSettings)
		m.env = append(m.env, "SHELL=/bin/bash", "GOOGLE_GEMINI_BASE_URL="+modelURL, "GEMINI_API_KEY=fake",
			"GEMINI_CLI_NO_RELAUNCH=true")
	},
	turn: func(m *machine, prompt string, resume bool) *exec.Cmd {
		args := []string{"--yolo", "-p", prompt}
		if resume {
			args = append(args, "--resume", "latest")
		}
		return m.command(npmProgram("gemini", ".bin/gemini"), args...)
	},
	translate: func(step move) move {
		switch step.tool {
		case "bash":
			step.tool = "run_shell_command"
		case "subagent":
			return move{tool: "invoke_agent", args: object{"agent_name": "generalist", "prompt": step.args["prompt"]}}
		case "fg_apply", "fg_appeal":
			step.tool = "mcp_focus-guard_" + step.tool
		}
		return step
	},
	report: func(text string) move {
		return move{tool: "complete_task", args: object{"result": object{"response": text}}}
	},
}

func TestGeminiCLIDoesTheMainJob(t *testing.T) { geminiCLI.testTheMainJob(t) }

func TestGeminiCLIHasTheToolsAndTheSendBack(t *testing.T) { geminiCLI.testTheToolsAndTheSendBack(t) }

const geminiStopHook = `{"hooks":{"AfterAgent":[{"hooks":[{"type":"command","command":"COMMAND"}]}]}}`

func TestGeminiCLITakesNoStopHookForThePerson(t *testing.T) {
	geminiCLI.testAStopHookIsNoPerson(t, ".gemini/settings.json", geminiStopHook)
}
