// Package recording reads what hosts keep of their sessions, and restates it as
// the events that the guard would have been sent.
package recording

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/focus-guard/focus-guard/cmd/internal/host"
	"github.com/focus-guard/focus-guard/cmd/internal/replay/disk"
	"github.com/focus-guard/focus-guard/engine"
)

// Session is one root session with its subagents.
type Session struct {
	ID    string
	Steps []Step
	// Ahead is the share of its source that follows it.
	Ahead float64
}

// Step is one event, and where the recording has it.
type Step struct {
	engine.Event
	// At grows from each step to the next.
	At    time.Time
	Place Place
	// Before is what a result shows of its call's file.
	Before disk.View
	// FailedUnseen is set where the call failed, and the host does not tell its hooks so.
	FailedUnseen bool
}

// Place is a line of a file.
type Place struct {
	File string
	Line int
}

// Counts says how much of the recordings was not played.
type Counts struct {
	// Skipped counts torn and unknown lines, and FirstSkipped is one of them.
	Skipped      int
	FirstSkipped Place
	// Rejected counts calls that the person or the host turned down.
	Rejected int
	// Unread counts the calls in scripts that only a run would spell out, and FirstUnread is one of them.
	Unread      int
	FirstUnread Place
}

func (c *Counts) leaveUnread(place Place) {
	if c.Unread++; c.Unread == 1 {
		c.FirstUnread = place
	}
}

func (c *Counts) skip(place Place) {
	if c.Skipped++; c.Skipped == 1 {
		c.FirstSkipped = place
	}
}

// fields is a payload in the making.
type fields map[string]any

// raw passes a recorded value on as it is.
func raw(value gjson.Result) json.RawMessage {
	if !value.Exists() {
		return nil
	}
	return json.RawMessage(value.Raw)
}

// builder gathers a session's steps. Each goes through the hook's own decoder,
// so that a recording and a live session cannot be understood differently.
type builder struct {
	*Counts
	steps []Step
	// place and at are those of the line being read.
	place Place
	at    time.Time
}

// advance moves to a line. Within a file, time never runs backwards.
func (b *builder) advance(place Place, at time.Time) {
	if place.File != b.place.File || at.After(b.at) {
		b.at = at
	}
	b.place = place
}

// add returns the new step, which is a spare one if the payload makes no event.
func (b *builder) add(hostName string, payload fields) *Step {
	encoded, _ := json.Marshal(payload) // It holds only text and valid JSON.
	return b.addEncoded(hostName, encoded)
}

func (b *builder) addEncoded(hostName string, payload []byte) *Step {
	event, err := host.Decode(hostName, payload)
	if err != nil {
		b.skip(b.place)
	}
	if err != nil || event.Kind == "" {
		return &Step{}
	}
	b.steps = append(b.steps, Step{Event: event, At: b.at, Place: b.place})
	return &b.steps[len(b.steps)-1]
}

// session puts the steps of all agents in the order of time, without those whose kind was taken away.
func (b *builder) session(id string) Session {
	b.steps = slices.DeleteFunc(b.steps, func(step Step) bool { return step.Kind == "" })
	slices.SortStableFunc(b.steps, func(x, y Step) int { return x.At.Compare(y.At) })
	// Rules tell what happened during a call by the millisecond.
	const tick = 2 * time.Millisecond
	last := time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)
	for i := range b.steps {
		if last = last.Add(tick); b.steps[i].At.After(last) {
			last = b.steps[i].At
		}
		b.steps[i].At = last
	}
	return Session{ID: id, Steps: b.steps}
}

// viewIn reads what the result of one of Claude Code's file tools says of the file.
func viewIn(response gjson.Result) (view disk.View) {
	if !response.IsObject() {
		return view
	}
	result := response.Map()
	if result["type"].Str == "image" || result["file"].Get("base64").Exists() {
		return disk.View{Existed: true, Binary: true}
	}
	if file := result["file"].Map(); file["totalLines"].Exists() {
		lines := int(file["totalLines"].Int())
		whole := file["startLine"].Int() <= 1 && int(file["numLines"].Int()) >= lines
		return disk.View{Existed: true, Text: file["content"].Str, Exact: whole, Lines: lines}
	}
	for _, name := range []string{"originalFile", "originalFileContents"} {
		if original := result[name].Str; original != "" {
			return disk.View{Existed: true, Text: original, Exact: true}
		}
	}
	return disk.View{Existed: result["type"].Str == "update"}
}

// textOf joins the text of a message's content, which is a string or a list of blocks.
func textOf(content gjson.Result) string {
	if !content.IsArray() {
		return content.Str
	}
	var parts []string
	for _, block := range content.Array() {
		if text := block.Get("text"); text.Type == gjson.String {
			parts = append(parts, text.Str)
		}
	}
	return strings.Join(parts, "\n")
}

func startsWithAny(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}
