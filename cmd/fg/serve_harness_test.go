//go:build unix

package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"sync"
	"testing"
)

// served is one line of fg serve's output.
type served struct {
	ID             *int
	Status         int
	Stdout, Stderr string
}

func (answer served) outcome() outcome { return outcome{answer.Status, answer.Stdout + answer.Stderr} }

// server is a running fg serve.
type server struct {
	process *exec.Cmd
	input   io.WriteCloser
	output  *bufio.Reader
}

// serve starts a server that ends with the test.
func (p place) serve(flags ...string) *server {
	process := p.command(nil, append([]string{fg, "serve"}, flags...)...)
	process.Stdin = nil
	input, _ := process.StdinPipe()
	output, _ := process.StdoutPipe()
	if err := process.Start(); err != nil {
		p.Fatal(err)
	}
	p.Cleanup(func() {
		input.Close()
		process.Wait()
	})
	return &server{process, input, bufio.NewReader(output)}
}

func (s *server) read() (answer served, err error) {
	line, err := s.output.ReadBytes('\n')
	if err == nil {
		err = json.Unmarshal(line, &answer)
	}
	return answer, err
}

// ask is for a plain client, which waits for each answer.
func (s *server) ask(payload []byte) outcome {
	s.input.Write(append(payload, '\n'))
	answer, err := s.read()
	if err != nil {
		return outcome{-1, err.Error()}
	}
	return answer.outcome()
}

// shared returns what a plugin has: a way for any number of goroutines to ask at once.
func (s *server) shared() func(payload []byte) outcome {
	var mutex sync.Mutex
	var waiting []chan served
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		for answer, err := s.read(); err == nil && answer.ID != nil; answer, err = s.read() {
			mutex.Lock()
			waiting[*answer.ID] <- answer
			mutex.Unlock()
		}
	}()
	return func(payload []byte) outcome {
		answered := make(chan served, 1)
		mutex.Lock()
		id := len(waiting)
		waiting = append(waiting, answered)
		mutex.Unlock()
		fmt.Fprintf(s.input, `{"id":%d,"payload":%s}`+"\n", id, payload)
		select {
		case answer := <-answered:
			return answer.outcome()
		case <-ended:
			return outcome{-1, "fg serve has ended"}
		}
	}
}

// bothWays runs a test twice: with a hook for each event, and with one server for them all.
func bothWays(t *testing.T, test func(t *testing.T, p place)) {
	t.Run("hook", func(t *testing.T) { test(t, newPlace(t)) })
	t.Run("serve", func(t *testing.T) {
		p := newPlace(t)
		p.server = p.serve().shared()
		test(t, p)
	})
}
