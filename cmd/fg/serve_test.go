//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/focus-guard/focus-guard/internal/filelock"
)

func TestServeAnswersEveryLineAsTheHookWould(t *testing.T) {
	t.Parallel()
	p := newPlace(t)
	p.file("notes.txt", "text")
	request := "[high-risk request] command: git push | purpose: a | scope: b | rollback: c | allow? (y/n)"
	payloads := [][]byte{
		p.start("s"), p.prompt("s", "推送 <this> & that\u2028"), p.shell("s", "ls"), p.shell("s", "git push"),
		p.closing("s", "Done."), p.closing("s", request), p.prompt("s", "y"), p.shell("other", "git push"),
		p.shell("s", "git push"), p.shell("s", "git push"), p.shell("s", "echo "+strings.Repeat("long ", 50_000)+"; rm -rf /"),
		append([]byte("\ufeff"), p.shell("s", "rm -rf /")...), append(p.shell("s", "rm -rf /"), '\r'),
		[]byte("not JSON"), {}, []byte("[1]"), []byte(`{"hook_event_name": "Novel"}`), []byte(`{"payload": {}}`),
		p.shell("s", "ls"), // with no line feed after it
	}
	var want []served
	for _, payload := range payloads {
		hook := p.command(payload, fg, "hook", "--host", "claude")
		var stdout, stderr strings.Builder
		hook.Stdout, hook.Stderr = &stdout, &stderr
		hook.Run()
		want = append(want, served{nil, hook.ProcessState.ExitCode(), stdout.String(), stderr.String()})
	}
	for _, made := range []string{p.home + "/.focus-guard/state", p.workspace + "/.focus-guard", p.workspace + "/.ai"} {
		os.RemoveAll(made)
	}

	printed, err := p.command(bytes.Join(payloads, []byte("\n")), fg, "serve", "--host", "claude").Output()
	lines := strings.Split(strings.TrimSuffix(string(printed), "\n"), "\n")
	if err != nil || len(lines) != len(payloads) || lines[2] != `{"status":0,"stdout":"","stderr":""}` {
		t.Fatalf("%v, with %d lines for %d payloads:\n%s", err, len(lines), len(payloads), printed)
	}
	for i, line := range lines {
		var got served
		if json.Unmarshal([]byte(line), &got); got != want[i] {
			t.Errorf("line %d is %s, but the hook said %+v", i+1, line, want[i])
		}
	}
}

func TestServeRefusesAnOversizedCallAndGoesOn(t *testing.T) {
	t.Parallel()
	p := newPlace(t)
	s := p.serve()
	p.expect(s.ask(p.shell("s", strings.Repeat("x", 66<<20))), denied, "64 MiB")
	p.expect(s.ask(p.shell("s", "ls")), passed)
}

func TestASlowSessionHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	p := newPlace(t)
	s := p.serve()
	p.expect(s.ask(p.shell("slow", "ls")), passed)
	release, err := filelock.Acquire(p.guardFiles("state/sessions/*/lock")[0])
	if err != nil {
		t.Fatal(err)
	}
	io.WriteString(s.input, `{"id":1,"payload":`+string(p.shell("slow", "pwd"))+"}\n")
	io.WriteString(s.input, `{"id":2,"payload":`+string(p.shell("quick", "pwd"))+"}\n")
	s.input.Close() // which must not cost the slow one its answer
	first, _ := s.read()
	release()
	second, _ := s.read()
	if first.ID == nil || second.ID == nil || *first.ID != 2 || *second.ID != 1 {
		t.Errorf("the answers were %+v, then %+v", first, second)
	}
}

func TestServeEndsWithItsHostThoughItsInputStaysOpen(t *testing.T) {
	t.Parallel()
	p := newPlace(t)
	input, feed, _ := os.Pipe()
	answers, output, _ := os.Pipe()
	defer feed.Close()
	host := p.command(nil, "sh", "-c", `"$0" serve <&3 & wait`, fg)
	host.ExtraFiles, host.Stdout = []*os.File{input}, output
	if err := host.Start(); err != nil {
		t.Fatal(err)
	}
	output.Close()
	feed.Write(append(p.shell("s", "ls"), '\n'))
	answers.Read(make([]byte, 1))
	host.Process.Kill()
	host.Wait()
	io.Copy(io.Discard, answers) // ends when the server does
}

// An edit may keep a file's size and its time, as cp -p and rsync do.
func TestServeSeesEachEditAtTheNextEvent(t *testing.T) {
	t.Parallel()
	p := newPlace(t)
	s := p.serve()
	config := filepath.Join(p.home, ".focus-guard", "config.toml")
	p.expect(s.ask(p.shell("s", "git push")), denied)
	os.WriteFile(config, []byte(`mode = "observe"`), 0o600)
	written, _ := os.Stat(config)
	for range 3 {
		for mode, status := range map[string]int{"observe": passed, "enforce": denied} {
			os.WriteFile(config, []byte(`mode = "`+mode+`"`), 0o600)
			os.Chtimes(config, written.ModTime(), written.ModTime())
			p.expect(s.ask(p.shell("s", "git push")), status)
		}
	}
}
