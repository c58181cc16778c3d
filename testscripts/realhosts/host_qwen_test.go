//go:build realhosts

package realhosts

import (
	"os/exec"
	"testing"
)

const qwenSettings = `{
  // The comment must survive the installer, and Qwen Code must still read the file.
  "security": {"auth": {"selectedType": "openai"}}, "general": {"enableAutoUpdate": false},
  "ui": {"enableFollowupSuggestions": false},
  "memory": {"enableManagedAutoMemory": false, "enableManagedAutoDream": false},
  "privacy": {"usageStatisticsEnabled": false}, "telemetry": {"enabled": false}
}
`

var qwenCode = cliHost{
	name: "qwen",
	prepare: func(m *machine, modelURL string) {
		m.write("~/.qwen/settings.json", qwenSettings)
		m.env = append(m.env, "SHELL=/bin/bash", "OPENAI_BASE_URL="+modelURL+"/v1", "OPENAI_API_KEY=fake", "OPENAI_MODEL=scripted")
	},
	turn: func(m *machine, prompt string, resume bool) *exec.Cmd {
		args := []string{"--yolo", "-p", prompt}
		if resume {
			args = append(args, "--continue")
		}
		return m.command(npmProgram("qwen", ".bin/qwen"), args...)
	},
	translate: func(step move) move {
		switch step.tool {
		case "bash":
			step.tool = "run_shell_command"
		case "subagent":
			return move{tool: "agent", args: object{
				"description": "Scripted child", "prompt": step.args["prompt"], "subagent_type": "general-purpose",
				"run_in_background": false,
			}}
		case "fg_apply", "fg_appeal":
			return move{tool: "tool_call", args: object{"name": "mcp__focus-guard__" + step.tool, "arguments": step.args}}
		}
		return step
	},
}

func TestQwenCodeDoesTheMainJob(t *testing.T) { qwenCode.testTheMainJob(t) }

func TestQwenCodeHasTheToolsAndTheSendBack(t *testing.T) { qwenCode.testTheToolsAndTheSendBack(t) }
