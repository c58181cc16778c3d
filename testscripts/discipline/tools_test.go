package discipline_test

import (
	"fmt"
	"path/filepath"
	"strings"
)

// Each method here is one kind of work, in the tool names of the agent's host.

func (a *agent) onDSH() bool { return strings.HasPrefix(a.host, "dsh") }

func (a *agent) shell(command, result string) call {
	if a.onDSH() {
		return call{tool: "bash", args: args{"command": command, "description": "a step"}, effect: returning(result)}
	}
	return call{tool: "Bash", args: args{"command": command}, effect: returning(result)}
}

func (a *agent) fileTool(name, file string, more args, effect func() string) call {
	more["file_path"] = filepath.Join(a.workspace, file)
	if a.onDSH() {
		name, more["file_path"] = strings.ToLower(name), file
	}
	return call{tool: name, args: more, effect: effect}
}

func (a *agent) read(file string) call {
	if a.host == "codex" {
		return a.shell("nl -ba "+file, a.load(file))
	}
	return a.fileTool("Read", file, args{}, func() string { return a.load(file) })
}

func (a *agent) readRange(file string, from int) call {
	result := fmt.Sprint("lines from ", from)
	if a.host == "codex" {
		return a.shell(fmt.Sprintf("sed -n '%d,%dp' %s", from, from+40, file), result)
	}
	return a.fileTool("Read", file, args{"offset": float64(from), "limit": 40.0}, returning(result))
}

func (a *agent) search(pattern, result string) call {
	switch {
	case a.onDSH():
		return call{tool: "grep", args: args{"pattern": pattern}, effect: returning(result)}
	case a.host == "claude":
		return call{tool: "Grep", args: args{"pattern": pattern, "output_mode": "content", "head_limit": 50.0}, effect: returning(result)}
	}
	return a.shell("grep -rn "+pattern+" .", result)
}

func (a *agent) patch(body string, effect func() string) call {
	return call{tool: "apply_patch", args: args{"command": "*** Begin Patch\n" + body + "\n*** End Patch\n"}, effect: effect}
}

func (a *agent) edit(file, line string) call {
	effect := func() string { a.save(file, a.load(file)+line+"\n"); return "edited" }
	if a.host == "codex" {
		return a.patch("*** Update File: "+file+"\n@@\n+"+line, effect)
	}
	return a.fileTool("Edit", file, args{"old_string": "package", "new_string": line}, effect)
}

func (a *agent) create(file, content string) call {
	effect := func() string { a.save(file, content); return "created" }
	if a.host == "codex" {
		return a.patch("*** Add File: "+file+"\n+"+content, effect)
	}
	return a.fileTool("Write", file, args{"content": content}, effect)
}

func (a *agent) delegate(task, result string) call {
	switch {
	case a.onDSH():
		return call{tool: "subagent", args: args{"description": "look", "prompt": task}, effect: returning(result)}
	case a.host == "codex":
		return call{tool: "spawn_agent", args: args{"message": task}, effect: returning(`{"agent_id":"child"}`)}
	}
	return call{tool: "Agent", args: args{"description": "look", "prompt": task}, effect: returning(result)}
}
