package recording

import (
	"cmp"
	"maps"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/focus-guard/focus-guard/cmd/internal/replay/disk"
)

// dsh is a session's log. Each subagent has one of its own, whose header names its parent.
type dsh struct{}

func (dsh) identify(_ string, line object) (owner, bool) {
	found := owner{id: line["id"].Str}
	if line["origin"].Str == "subagent" {
		found.parent = line["parentSession"].Str
	}
	return found, line["type"].Str == "session" && line["createdAt"].Exists()
}

func (dsh) read(source Source, counts *Counts, visit func(Session) error) error {
	b := &builder{Counts: counts}
	for _, path := range source.files {
		l := dshLog{builder: b, session: source.id, calls: map[string]dshCall{}}
		if err := eachLine(path, l.readLine); err != nil {
			return err
		}
	}
	return visit(b.session(source.id))
}

// dshLog is where one agent's file stands.
type dshLog struct {
	*builder
	session, model, cwd, closing string
	header                       gjson.Result
	// inherited counts the events that a fork copied from its parent.
	inherited int64
	calls     map[string]dshCall
}

type dshCall struct {
	payload fields
	// step is the index of the step that began it.
	step int
}

func (l *dshLog) readLine(place Place, text string) error {
	line := parse(text)
	kind, data := line["type"].Str, line["data"]
	switch {
	case kind == "session" && !l.header.Exists():
		l.header, l.inherited = gjson.Parse(text), line["seedLength"].Int()
		l.advance(place, time.UnixMilli(line["createdAt"].Int()))
		l.emit("session-start", fields{"source": "startup"})
	case kind == "" || !data.Exists() || !l.header.Exists():
		l.skip(place)
	case line["seq"].Int() >= l.inherited:
		l.advance(place, time.UnixMilli(line["time"].Int()))
		l.readEvent(kind, data)
	}
	return nil
}

func (l *dshLog) emit(seam string, more fields) *Step {
	config := fields{"model": l.model}
	payload := fields{"seam": seam, "header": raw(l.header), "rootSession": l.session, "requestConfig": config}
	if l.cwd != "" {
		payload["cwd"] = l.cwd
	}
	maps.Copy(payload, more)
	return l.add("dsh", payload)
}

func (l *dshLog) readEvent(kind string, data gjson.Result) {
	switch kind {
	case "request/context":
		l.model = data.Get("model").Str
	case "workspace-root/change":
		l.move(data)
	case "user/message":
		l.emit("pre-step", fields{"messages": []any{raw(data)}})
	case "assistant/message":
		l.closing = dshText(data.Get("message.content"))
	case "compaction/summary":
		l.emit("session-start", fields{"source": "compact"})
	case "tool/call":
		l.begin(data.Get("callId").Str, data)
	case "tool/code-dispatch-start":
		l.begin(data.Get("subCallId").Str, data)
	case "tool/result":
		result := data.Get("message.content.0")
		l.finish(cmp.Or(result.Get("toolCallId").Str, data.Get("message.source.callId").Str), result, data)
	case "tool/code-dispatch":
		l.finish(data.Get("subCallId").Str, data, data)
	case "turn/end":
		if data.Get("reason.kind").Str == "completed" {
			l.emit("turn-stopping", fields{"lastAssistantText": l.closing})
		}
	}
}

// move counts an event as unknown unless it names the new folder.
func (l *dshLog) move(data gjson.Result) {
	for _, name := range []string{"cwd", "root", "workspaceRoot", "path", "to"} {
		if folder := data.Get(name).Str; folder != "" {
			l.cwd = folder
			return
		}
	}
	l.skip(l.place)
}

// dshText leaves out the model's reasoning, whose blocks have a text too.
func dshText(content gjson.Result) string { return textOf(content.Get(`#(type=="text")#`)) }

func (l *dshLog) begin(id string, call gjson.Result) {
	payload := fields{"callId": id, "name": call.Get("name").Str}
	if args := call.Get("arguments"); args.IsObject() {
		payload["arguments"] = raw(args)
	} else if parse(args.Str) != nil {
		payload["arguments"] = raw(gjson.Parse(args.Str))
	}
	if l.emit("pre-execute", payload).Kind != "" {
		l.calls[id] = dshCall{payload, len(l.steps) - 1}
	}
}

func (l *dshLog) finish(id string, result, data gjson.Result) {
	call, known := l.calls[id]
	if !known {
		return
	}
	delete(l.calls, id)
	text, failed := textOf(result.Get("content")), result.Get("isError").Bool()
	code := data.Get("error.code").Str
	turnedDown := failed && strings.HasPrefix(text, "Error: the user rejected")
	if code == "INVALID_ARGS" || code == "UNKNOWN_TOOL" || turnedDown {
		l.steps[call.step].Kind = ""
		l.Rejected++
		return
	}
	// The log keeps only the text of what the plugin is given as values.
	value := fields{}
	if lastLine := text[strings.LastIndexByte(text, '\n')+1:]; strings.HasPrefix(lastLine, "[exit code: ") {
		value["exitCode"] = exitCodeIn(lastLine, "[exit code: ")
	} else if startsWithAny(text, "started subagent ", "started background ") {
		value["kind"] = "background"
	}
	call.payload["result"] = fields{"content": raw(result.Get("content")), "isError": failed, "value": value}
	l.emit("post-execute", call.payload).Before = dshView(data.Get("meta"))
}

func dshView(meta gjson.Result) disk.View {
	total, numbered := meta.Get("totalLines"), meta.Get("lines.#.text").Array()
	if !total.Exists() {
		return disk.View{Existed: meta.Get("diffs.0.oldText").Type == gjson.String}
	}
	var text strings.Builder
	for _, line := range numbered {
		text.WriteString(line.Str + "\n")
	}
	lineCount := int(total.Int())
	return disk.View{Existed: true, Text: text.String(), Exact: len(numbered) == lineCount, Lines: lineCount}
}
