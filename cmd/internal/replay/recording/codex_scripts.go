package recording

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/focus-guard/focus-guard/cmd/internal/replay/recording/codemode"
)

// codexScript is an `exec` call of code mode. Newer versions record an item for
// each call that it makes; of older ones there is only the script and what it printed.
type codexScript struct {
	id, source string
	place      Place
	// awaits is the id of the call whose output goes on with this script's, and cell is its name once it has yielded.
	awaits, cell string
	printed      []string
	// itemised holds the tools whose calls came as items.
	itemised []string
}

// readScriptItem reports whether the item starts a script, waits for one, or holds its output.
func (r *rollout) readScriptItem(item object) bool {
	id := item["call_id"].Str
	isAwaited := func(s *codexScript) bool { return s.awaits == id }
	switch at := slices.IndexFunc(r.scripts, isAwaited); {
	case item["name"].Str == "exec" && item["input"].Exists():
		r.scripts = append(r.scripts, &codexScript{id: id, awaits: id, source: item["input"].Str, place: r.place})
	case item["name"].Str == "wait":
		for _, script := range r.scripts {
			if script.cell == gjson.Get(item["arguments"].Str, "cell_id").String() {
				script.awaits = id
			}
		}
	case at >= 0 && item["output"].Exists():
		if script := r.scripts[at]; !script.readOutput(item["output"]) {
			r.scripts = slices.Delete(r.scripts, at, at+1)
			r.playScript(script)
		}
	default:
		return false
	}
	return true
}

// readOutput reports whether the script is still running.
func (s *codexScript) readOutput(output gjson.Result) (isRunning bool) {
	for i, block := range output.Array() {
		text := block.Str + block.Get("text").Str
		if heading, body, _ := strings.Cut(text, "\nOutput:\n"); i == 0 && strings.HasPrefix(heading, "Script ") {
			status, _, _ := strings.Cut(heading, "\n")
			s.cell, isRunning = strings.CutPrefix(status, "Script running with cell ID ")
			text = body
		}
		if i > 0 || text != "" {
			s.printed = append(s.printed, strings.TrimPrefix(text, "Script error:\n"))
		}
	}
	return isRunning
}

// playItem plays a call that a script made, unless it outlasted its script and was played from that.
func (r *rollout) playItem(call *codexCall) {
	if at := slices.Index(r.scripted, call.command); at >= 0 {
		r.scripted = slices.Delete(r.scripted, at, at+1)
		return
	}
	for _, script := range r.scripts {
		script.itemised = append(script.itemised, call.tool)
	}
	r.play(call)
}

func (r *rollout) playScript(script *codexScript) {
	found := codemode.Calls(script.source)
	for i, made := range found {
		call := scriptedCall(made)
		switch {
		case call == nil || slices.Contains(script.itemised, call.tool):
		case made.Tool == "" && len(script.itemised) > 0:
		case made.Input == nil || call.takesCommand() && call.command == "":
			r.leaveUnread(script.place)
		default:
			call.id, call.place = fmt.Sprint(script.id, "-", i), script.place
			call.readPrinted(script.printed, i, len(found))
			if r.play(call); call.tool == shellTool && !call.exited {
				r.scripted = append(r.scripted, call.command)
			}
		}
	}
}

// scriptedCall restates a call as the model would have made it directly.
func scriptedCall(made codemode.Call) *codexCall {
	arguments, _ := json.Marshal(made.Input) // It holds only what JSON can.
	text, _ := made.Input.(string)
	return directCall(object{"name": {Str: made.Tool}, "arguments": {Str: string(arguments)}, "input": {Str: text}})
}

// readPrinted takes the call's own part of what a script printed, or all of it where the parts cannot be told.
func (c *codexCall) readPrinted(printed []string, index, calls int) {
	all := strings.Join(printed, "\n")
	switch {
	case calls == 1:
		c.readOutput(all)
	case calls == len(printed):
		c.readOutput(printed[index])
	default:
		c.ran, c.output = true, all
	}
}
