package codex

import (
	"encoding/json"
	"io"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func transcribe(t *testing.T, file string, job Job) *transcript {
	t.Helper()
	captured, err := os.ReadFile("testdata/" + file)
	if err != nil {
		t.Fatal(err)
	}
	events := newTranscript(job)
	writeInPieces(events, string(captured), 7)
	return events
}

func writeInPieces(w io.Writer, text string, size int) {
	for piece := range slices.Chunk([]byte(text), size) {
		w.Write(piece)
	}
}

func TestCapturedSuccess(t *testing.T) {
	var kinds []string
	note := func(s Step) { kinds = append(kinds, s.Kind) }
	events := transcribe(t, "exec-json-success.jsonl", Job{MaxChars: 1000, Progress: note})
	if got := events.answer(); got != (Excerpt{"Done: see a.txt:1", 17}) {
		t.Errorf("answer %+v", got)
	}
	if *events.usage != (Usage{Input: 400, Output: 40}) {
		t.Errorf("usage %+v", events.usage)
	}
	if want := map[string]string{"/ws/a.txt": "update", "/ws/b.txt": "add"}; !reflect.DeepEqual(events.patched, want) {
		t.Errorf("patched %v", events.patched)
	}
	if got := strings.Join(kinds, " "); got != "started message command command patch patch message" {
		t.Errorf("steps: %s", got)
	}
}

func TestCapturedFailure(t *testing.T) {
	events := transcribe(t, "exec-json-failure.jsonl", Job{MaxChars: 1000})
	if !strings.Contains(events.lastError, "mock failure") || events.answer().Length != 0 {
		t.Errorf("error %q, answer %+v", events.lastError, events.answer())
	}
}

func TestLinesThatAreNoEventsAreKept(t *testing.T) {
	events := newTranscript(Job{MaxChars: 1000})
	writeInPieces(events, "one\n"+`{"type":"turn.started"}`+"\r\n"+`{"type":"cat"}`+"\n{two", 5)
	events.endLine()
	if got := events.answer().Text; got != "one\n"+`{"type":"cat"}`+"\n{two" {
		t.Errorf("got %q", got)
	}
}

// FuzzExcerpts checks each capture against cutting the whole text in memory.
func FuzzExcerpts(f *testing.F) {
	wide, escaped := strings.Repeat("汉😀é", 99), strings.Repeat("\"\\\n<\u2028", 99)
	for _, text := range []string{"", "plain", wide, escaped, "\xff\x80\x80{\""} {
		for size := range uint8(5) {
			f.Add(text, size*9, size)
		}
	}
	f.Fuzz(func(t *testing.T, text string, limit, size uint8) {
		job := Job{MaxChars: int(limit) + 1}
		first, last := &head{limit: job.MaxChars}, &tail{limit: job.MaxChars}
		message, garbage := newTranscript(job), newTranscript(job)
		for _, w := range []io.Writer{first, last, garbage} {
			writeInPieces(w, text, int(size)+1)
		}
		encoded, _ := json.Marshal(text)
		line := `{"type":"item.completed","item":{"text":` + string(encoded) + `,"type":"agent_message"}}` + "\n"
		writeInPieces(message, line, int(size)+1)

		for _, got := range []Excerpt{first.excerpt(), last.excerpt(), message.answer(), garbage.answer()} {
			if !utf8.ValidString(got.Text) || utf8.RuneCountInString(got.Text) > job.MaxChars {
				t.Errorf("%q is not valid text of at most %d characters", got.Text, job.MaxChars)
			}
		}
		if !utf8.ValidString(text) {
			return
		}
		all := []rune(text)
		kept, length := min(len(all), job.MaxChars), int64(len(all))
		if want := (Excerpt{string(all[:kept]), length}); first.excerpt() != want || message.answer() != want {
			t.Errorf("beginning %+v, message %+v, want %+v", first.excerpt(), message.answer(), want)
		}
		if want := (Excerpt{string(all[len(all)-kept:]), length}); last.excerpt() != want {
			t.Errorf("end %+v, want %+v", last.excerpt(), want)
		}
	})
}
