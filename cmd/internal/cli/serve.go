package cli

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
)

func serveCommand(a *app.App) *cobra.Command {
	var flags hookFlags
	command := &cobra.Command{
		Use:   "serve",
		Short: "Decide the events that a host's plugin sends, one a line",
		Long: `Decide the events that a host's plugin sends on stdin, one payload a line.

Each gets one line {"status", "stdout", "stderr"} with what hook would have
answered, in order. A line {"id": ID, "payload": {...}} is decided beside the
others, and its answer carries the id. It ends with its input, or with its parent.`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return runServe(a, flags) },
	}
	flags.addTo(command)
	return command
}

func runServe(a *app.App, flags hookFlags) error {
	a.LongLived = true
	a.Engine()
	s := &server{app: a, flags: flags, out: json.NewEncoder(os.Stdout)}
	s.out.SetEscapeHTML(false)
	s.collector.start()

	// The input stays open after the host's death if another of its children has inherited the pipe.
	parent := os.Getppid()
	ended := make(chan error, 2)
	go func() { ended <- s.serve(os.Stdin) }()
	go func() {
		awaitExit(parent)
		ended <- nil
	}()
	err := <-ended
	s.busy.Lock() // what has been begun is finished
	return err
}

type server struct {
	app       *app.App
	flags     hookFlags
	collector collector
	// busy is held for reading by each event until it has been answered.
	busy sync.RWMutex

	writing sync.Mutex
	out     *json.Encoder
}

// question is a line that wraps its payload, so as not to wait for the lines before it.
type question struct {
	ID      json.RawMessage `json:"id"`
	Payload json.RawMessage `json:"payload"`
	// Env is the host's environment, where that is no longer the one that this process got.
	Env map[string]string `json:"env"`
}

type response struct {
	ID     json.RawMessage `json:"id,omitempty"`
	Status int             `json:"status"`
	Stdout string          `json:"stdout"`
	Stderr string          `json:"stderr"`
}

func (s *server) serve(input io.Reader) error {
	lines := bufio.NewReaderSize(input, 64<<10)
	for {
		line, err := readLine(lines)
		if len(line) > 0 {
			s.busy.RLock()
			if q := parseQuestion(line); q.ID == nil {
				s.answer(q)
			} else {
				go s.answer(q)
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return fmt.Errorf("cannot read the next payload: %w", err)
		}
	}
}

func (s *server) answer(q question) {
	defer s.busy.RUnlock()
	defer s.collector.watchEvent()()
	flags := s.flags
	flags.env = q.Env
	answer := answerPayload(s.app, flags, q.Payload)
	s.writing.Lock()
	defer s.writing.Unlock()
	// A write fails only if the host has gone, and then the input ends too.
	_ = s.out.Encode(response{q.ID, answer.Status, string(answer.Stdout), string(answer.Stderr)})
}

// readLine keeps only so much of a line as shows that it is over the limit.
func readLine(lines *bufio.Reader) (line []byte, err error) {
	const longest = maxPayload + 1<<20 // with room for what wraps a payload
	for err = bufio.ErrBufferFull; errors.Is(err, bufio.ErrBufferFull); {
		var piece []byte
		piece, err = lines.ReadSlice('\n')
		line = append(line, piece[:min(len(piece), longest-len(line))]...)
	}
	return line, err
}

// parseQuestion takes any line that is no question for a bare payload. What is wrong with it is for the codec to say.
func parseQuestion(line []byte) question {
	var q question
	if bytes.Contains(line, []byte(`"payload"`)) && json.Unmarshal(line, &q) == nil && q.ID != nil && q.Payload != nil {
		return q
	}
	return question{Payload: bytes.TrimRight(line, "\r\n")}
}
