package recording

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

const shellTool, patchTool = "Bash", "apply_patch"

// codexCall is a call under the names that Codex gives its hooks.
type codexCall struct {
	id, tool string
	// command is the input of a shell or a patch, and input that of any other tool.
	command string
	input   any
	// shell and folder are "" where the call leaves them to the session.
	shell, folder                 string
	output                        string
	rejected, ran, exited, failed bool
	place                         Place
}

func (c *codexCall) takesCommand() bool { return c.tool == shellTool || c.tool == patchTool }

// directCall returns nil for the tools that no hook hears of.
func directCall(item object) *codexCall {
	call := &codexCall{id: item["call_id"].Str, tool: item["name"].Str}
	args := parse(item["arguments"].Str)
	call.shell, call.folder = args["shell"].Str,
		cmp.Or(args["workdir"].Str, item["action"].Get("working_directory").Str)
	if args != nil {
		call.input = raw(gjson.Parse(item["arguments"].Str))
	}
	switch namespace := item["namespace"].Str; {
	case strings.HasPrefix(namespace, "mcp__"):
		call.tool = strings.TrimSuffix(namespace, "__") + "__" + call.tool
	case call.tool == "exec" || call.tool == "wait" || call.tool == "write_stdin":
		return nil
	case call.tool == patchTool:
		call.command = cmp.Or(item["input"].Str, args["input"].Str)
	case call.tool == "exec_command":
		call.setCommand(args["cmd"])
	case call.tool == "shell" || call.tool == "shell_command":
		call.setCommand(args["command"])
	case item["type"].Str == "local_shell_call":
		call.setCommand(item["action"].Get("command"))
	}
	return call
}

// setCommand takes a line, or the words of a command. A patch that is sent as a command is a patch.
func (c *codexCall) setCommand(command gjson.Result) {
	line := command.Str
	if words := command.Array(); handsALineToAShell(words) {
		c.shell, line = words[0].Str, words[len(words)-1].Str
	} else if command.IsArray() {
		line = joinWords(words)
	}
	const patchEnd = "*** End Patch"
	start, end := strings.Index(line, "*** Begin Patch"), strings.LastIndex(line, patchEnd)
	if c.tool = shellTool; strings.HasPrefix(line, "apply_patch") && 0 <= start && start < end {
		c.tool, line = patchTool, line[start:end+len(patchEnd)]
	}
	c.command = line
}

func handsALineToAShell(words []gjson.Result) bool {
	if len(words) < 3 {
		return false
	}
	flag := strings.ToLower(words[len(words)-2].Str)
	if toolOfShell(words[0].Str) != shellTool {
		return flag == "-command" || flag == "-c" || flag == "/c"
	}
	return len(words) == 3 && strings.HasSuffix(programName(words[0].Str), "sh") && (flag == "-lc" || flag == "-c")
}

func programName(file string) string {
	return strings.TrimSuffix(strings.ToLower(file[strings.LastIndexAny(file, `/\`)+1:]), ".exe")
}

// toolOfShell returns the tool whose commands the rules read in that shell's language.
func toolOfShell(shell string) string {
	switch programName(shell) {
	case "powershell", "pwsh":
		return "PowerShell"
	case "cmd":
		return "cmd"
	}
	return shellTool
}

func joinWords(words []gjson.Result) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = word.Str
		if word.Str == "" || strings.ContainsAny(word.Str, " \t\n'\"\\$`&|;<>()[]{}*?#~!") {
			quoted[i] = "'" + strings.ReplaceAll(word.Str, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}

// readOutput takes off the heading that the model is shown and a hook is not.
func (c *codexCall) readOutput(output string) {
	firstLine, _, _ := strings.Cut(output, "\n")
	heading, body, headed := strings.Cut(output, "\nOutput:\n")
	c.ran, c.output = true, output
	switch older := parse(output); {
	case older["metadata"].Get("exit_code").Exists():
		c.output, c.failed = older["output"].Str, older["metadata"].Get("exit_code").Int() != 0
	case older["wall_time_seconds"].Exists(): // as a script prints it
		c.output, c.exited, c.failed = older["output"].Str, older["exit_code"].Exists(), older["exit_code"].Int() != 0
	case headed:
		c.exited = !strings.Contains(heading, "Process running")
		c.failed = exitCodeIn(heading, "exited with code ") != 0 || exitCodeIn(heading, "Exit code: ") != 0
		if c.tool == shellTool {
			c.output = body
		}
	case strings.Contains(firstLine, "blocked by PreToolUse hook"):
		c.ran = false
	default:
		c.rejected = strings.Contains(firstLine, "rejected by user") ||
			startsWithAny(firstLine, "unsupported call", "apply_patch verification failed", "aborted")
	}
}

// exitCodeIn returns the number after the last label in text, or 0.
func exitCodeIn(text, label string) int {
	at := strings.LastIndex(text, label)
	if at < 0 {
		return 0
	}
	digits, _, _ := strings.Cut(text[at+len(label):], "\n")
	code, _ := strconv.Atoi(strings.TrimRight(digits, "] \r"))
	return code
}

// innerCall reads a call that a script made ("code mode"), of which there is only the finished item.
func innerCall(item object) *codexCall {
	status := item["status"].Str
	call := &codexCall{id: item["id"].Str, ran: true, failed: status == "failed", rejected: status == "declined"}
	switch kind := item["type"].Str; {
	case kind == "CommandExecution" && item["source"].Str != "user_shell":
		call.setCommand(item["command"])
		call.folder, call.output = pathIn(item["cwd"].Str), item["aggregated_output"].Str
	case kind == "FileChange":
		call.tool, call.command = patchTool, patchOf(item["changes"])
		call.output = item["stdout"].Str
	case kind == "McpToolCall":
		call.tool, call.input = "mcp__"+item["server"].Str+"__"+item["tool"].Str, raw(item["arguments"])
		call.output = textOf(item["result"].Get("content"))
	default:
		return nil
	}
	return call
}

// pathIn takes a path, or a file URL.
func pathIn(location string) string {
	address, err := url.Parse(location)
	if err != nil || address.Scheme != "file" {
		return location
	}
	if withDrive := strings.TrimPrefix(address.Path, "/"); isOnWindows(withDrive) {
		return withDrive
	}
	return address.Path
}

func isOnWindows(path string) bool {
	return strings.HasPrefix(path, `\\`) || len(path) > 1 && path[1] == ':'
}

// patchOf restates a FileChange as the patch that made it.
func patchOf(changes gjson.Result) string {
	lines := []string{"*** Begin Patch"}
	changes.ForEach(func(path, change gjson.Result) bool {
		switch change.Get("type").Str {
		case "add":
			added := strings.TrimSuffix(change.Get("content").Str, "\n")
			lines = append(lines, "*** Add File: "+path.Str, "+"+strings.ReplaceAll(added, "\n", "\n+"))
		case "delete":
			lines = append(lines, "*** Delete File: "+path.Str)
		default:
			lines = append(lines, "*** Update File: "+path.Str)
			if to := change.Get("move_path").Str; to != "" {
				lines = append(lines, "*** Move to: "+to)
			}
			lines = append(lines, strings.TrimSuffix(change.Get("unified_diff").Str, "\n"))
		}
		return true
	})
	return strings.Join(append(lines, "*** End Patch"), "\n")
}
