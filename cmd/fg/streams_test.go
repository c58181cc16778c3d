//go:build unix

package main

import (
	"bytes"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
)

func pipe(t *testing.T) (reader, writer *os.File) {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { reader.Close(); writer.Close() })
	return reader, writer
}

func TestTheHookAnswersThoughStdinStaysOpen(t *testing.T) {
	t.Parallel()
	p := newPlace(t)
	plain := bytes.TrimSpace(p.shell("s", `git push # } "}`))
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(plain)
	for _, payload := range [][]byte{plain, wide} {
		reader, writer := pipe(t)
		hook := p.command(nil, fg, "hook")
		hook.Stdin = reader
		go func() {
			for _, b := range payload { // no piece of it is a whole payload
				writer.Write([]byte{b})
			}
		}()
		rescue := time.AfterFunc(time.Minute, func() { writer.Close() })
		p.expect(run(hook), denied, "[FocusGuard]")
		if !rescue.Stop() {
			t.Error("the hook waited for the end of stdin")
		}
	}
}

func TestADenialSurvivesABrokenPipe(t *testing.T) {
	t.Parallel()
	p := newPlace(t)
	reader, broken := pipe(t)
	reader.Close()
	var reason strings.Builder
	for _, c := range []struct {
		flag           string
		stdout, stderr io.Writer
	}{
		{"--json=false", broken, broken},
		{"--json", broken, broken},
		{"--json", broken, &reason},
	} {
		hook := p.command(p.shell("s", "git push"), fg, "hook", c.flag)
		hook.Stdout, hook.Stderr = c.stdout, c.stderr
		if err := hook.Run(); hook.ProcessState.ExitCode() != denied {
			t.Errorf("%s: %v", c.flag, err)
		}
	}
	if !strings.HasPrefix(reason.String(), "[FocusGuard]") {
		t.Errorf("without stdout, stderr says %q", reason.String())
	}
}
