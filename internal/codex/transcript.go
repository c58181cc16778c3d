package codex

import (
	"bytes"
	"encoding/json"
	"strings"
	"unicode/utf8"
)

// event is a line of `codex exec --json`.
type event struct {
	Type    string
	Message string
	Error   struct{ Message string }
	Usage   *Usage
	Item    item
}

type item struct {
	Type, Status           string
	Text, Message, Command string
	Server, Tool           string
	Changes                []Change
}

// transcript is Codex's standard output. Lines that are no events, as from a
// wrapper script, are kept as they are.
type transcript struct {
	progress      func(Step)
	onFirstAnswer func()

	line jsonLine
	// plain takes each line until it proves to be an event, and then goes back to settled.
	plain, settled head

	message   *Excerpt
	lastError string
	usage     *Usage
	patched   map[string]string
}

func newTranscript(job Job) *transcript {
	plain := head{limit: job.MaxChars}
	return &transcript{
		progress: job.Progress, line: jsonLine{limit: job.MaxChars},
		plain: plain, settled: plain, patched: map[string]string{},
	}
}

func (t *transcript) Write(data []byte) (int, error) {
	for part := range bytes.Lines(data) {
		t.line.add(part)
		_, _ = t.plain.Write(part)
		if part[len(part)-1] == '\n' {
			t.endLine()
		}
	}
	return len(data), nil
}

func (t *transcript) endLine() {
	var e event
	if !t.line.rejected && t.decode(&e) {
		t.plain = t.settled
		t.handle(e)
	}
	t.settled = t.plain
	t.line.reset()
}

// decode puts up with a field of an unexpected type: each kind of item has its own.
func (t *transcript) decode(e *event) bool {
	_ = json.Unmarshal(t.line.kept, e)
	return e.Type == "error" || strings.Contains(e.Type, ".")
}

func (t *transcript) handle(e event) {
	switch e.Type {
	case "turn.started":
		t.report("started", "")
	case "turn.completed":
		t.usage = e.Usage
	case "turn.failed":
		t.lastError = firstChars(e.Error.Message, t.line.limit)
	case "error":
		t.lastError = firstChars(e.Message, t.line.limit)
		t.report("warning", e.Message)
	case "item.started":
		t.answered()
		t.started(e.Item)
	case "item.completed":
		if e.Item.Type == "error" {
			t.report("warning", e.Item.Message)
			return
		}
		t.answered()
		t.completed(e.Item)
	}
}

func (t *transcript) started(it item) {
	switch it.Type {
	case "command_execution":
		t.report("command", it.Command)
	case "mcp_tool_call":
		t.report("tool", it.Server+"."+it.Tool)
	}
}

func (t *transcript) completed(it item) {
	switch {
	case it.Type == "agent_message":
		t.message = &Excerpt{Text: firstChars(it.Text, t.line.limit), Length: int64(utf8.RuneCountInString(it.Text))}
		if t.line.shortened() {
			t.message.Length = t.line.longest
		}
		t.report("message", it.Text)
	case it.Type == "file_change" && it.Status == "completed":
		for _, change := range it.Changes {
			_, seen := t.patched[change.Path]
			if !seen && len(t.patched) < maxChanges && len(change.Path) < maxPathBytes {
				t.patched[change.Path] = change.Kind
			}
			t.report("patch", change.Path)
		}
	}
}

// answered notes that the model has answered.
func (t *transcript) answered() {
	if tell := t.onFirstAnswer; tell != nil {
		t.onFirstAnswer = nil
		tell()
	}
}

func (t *transcript) report(kind, text string) {
	if t.progress != nil {
		t.progress(Step{Kind: kind, Text: text})
	}
}

func (t *transcript) answer() Excerpt {
	if t.message != nil {
		return *t.message
	}
	return t.plain.excerpt()
}
