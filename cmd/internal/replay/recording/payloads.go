package recording

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/focus-guard/focus-guard/cmd/internal/host"
	"github.com/focus-guard/focus-guard/engine"
)

// payloads is a file of hook payloads, one a line, of any hosts and sessions.
type payloads struct{}

// payloadPace stands in for the times, which payloads lack.
const payloadPace = time.Second

func (payloads) identify(_ string, line object) (owner, bool) {
	return owner{}, line["hook_event_name"].Exists() || line["hookEventName"].Exists() || line["seam"].Exists()
}

func (payloads) read(source Source, counts *Counts, visit func(Session) error) error {
	path := source.files[0]
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	s, err := newSpool()
	if err != nil {
		return err
	}
	defer s.discard()
	err = eachLine(path, func(place Place, line string) error { return s.add(sessionOf(line), place.Line, line) })
	if err != nil {
		return err
	}
	for i, id := range s.order {
		b := builder{Counts: counts}
		start := info.ModTime()
		err := s.each(id, func(number int, line string) {
			b.advance(Place{path, number}, start.Add(time.Duration(len(b.steps))*payloadPace))
			if step := b.addEncoded("", []byte(line)); step.Kind == engine.PostTool {
				step.Before = viewIn(gjson.Get(line, "tool_response"))
			}
		})
		if err == nil && len(b.steps) > 0 {
			session := b.session(id)
			session.Ahead = 1 - float64(i+1)/float64(len(s.order))
			err = visit(session)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func sessionOf(line string) string {
	if id := gjson.Get(line, "session_id").Str; id != "" {
		return id
	}
	event, _ := host.Decode("", []byte(line))
	return event.Session
}

// spool sorts lines by session in a temporary file, since sessions may be interleaved.
type spool struct {
	file   *os.File
	writer *bufio.Writer
	size   int64
	order  []string
	spans  map[string][]span
}

type span struct{ start, end int64 }

func newSpool() (*spool, error) {
	file, err := os.CreateTemp("", "focus-guard-replay-")
	if err != nil {
		return nil, err
	}
	os.Remove(file.Name()) // Where the system allows it, not even a kill leaves the file behind.
	return &spool{file: file, writer: bufio.NewWriter(file), spans: map[string][]span{}}, nil
}

func (s *spool) discard() {
	s.file.Close()
	os.Remove(s.file.Name())
}

func (s *spool) add(session string, number int, line string) error {
	written, err := fmt.Fprintf(s.writer, "%d %s\n", number, line)
	start := s.size
	s.size += int64(written)
	spans := s.spans[session]
	if last := len(spans) - 1; last >= 0 && spans[last].end == start {
		spans[last].end = s.size
		return err
	}
	session = strings.Clone(session) // The copy lets go of the line.
	if spans == nil {
		s.order = append(s.order, session)
	}
	s.spans[session] = append(spans, span{start, s.size})
	return err
}

func (s *spool) each(session string, visit func(number int, line string)) error {
	if err := s.writer.Flush(); err != nil {
		return err
	}
	var parts []io.Reader
	for _, span := range s.spans[session] {
		parts = append(parts, io.NewSectionReader(s.file, span.start, span.end-span.start))
	}
	for reader := bufio.NewReader(io.MultiReader(parts...)); ; {
		entry, err := reader.ReadString('\n')
		if err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		digits, line, _ := strings.Cut(entry, " ")
		number, _ := strconv.Atoi(digits)
		visit(number, line)
	}
}
