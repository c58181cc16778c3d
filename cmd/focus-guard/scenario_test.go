package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// scenario is one line of a file in testscripts/scenarios. testscripts/README.md describes it.
type scenario struct {
	Topic, Kind, Name, Summary, Expect, Host, Config string
	// Differs says why the guard does not do what is expected.
	Differs string

	Files map[string]*content
	Env   map[string]string
	Git   *checkout
	Steps []step
	Keep  []string
}

type checkout struct {
	Uncommitted                map[string]*content
	Branch, Worktree, Conflict string
}

// step keeps its keys as they are, since any that it does not know go into the payload.
type step map[string]json.RawMessage

func field[T any](t *testing.T, s step, key string) (value T) {
	if encoded, given := s[key]; given {
		if err := json.Unmarshal(encoded, &value); err != nil {
			t.Fatalf("%s: %v", key, err)
		}
	}
	return value
}

// content is a text, or {"repeat", "times"} for a long one.
type content string

func (c *content) UnmarshalJSON(encoded []byte) error {
	var long struct {
		Repeat string
		Times  int
	}
	if json.Unmarshal(encoded, &long) != nil {
		return json.Unmarshal(encoded, (*string)(c))
	}
	*c = content(strings.Repeat(long.Repeat, long.Times))
	return nil
}

// With -short, one scenario in quickShare is played.
const quickShare = 25

func TestScenarios(t *testing.T) {
	files, _ := filepath.Glob("../../testscripts/scenarios/*.jsonl")
	homes := t.TempDir()
	for _, file := range files {
		lines, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		t.Run(strings.TrimSuffix(filepath.Base(file), ".jsonl"), func(t *testing.T) {
			for i, line := range slices.Collect(bytes.Lines(lines)) {
				if testing.Short() && i%quickShare != 0 {
					continue
				}
				var named struct{ Name string }
				if err := json.Unmarshal(line, &named); err != nil {
					t.Fatal(err)
				}
				t.Run(named.Name, func(t *testing.T) { playScenario(t, homes, line) })
			}
		})
	}
}

func playScenario(t *testing.T, homes string, line []byte) {
	s := newStage(t, homes, line)
	before := s.contents(s.Keep)
	var reasons []string
	lastRefused := false
	for i, step := range s.Steps {
		reason := s.play(step)
		if reason != "" && !field[bool](t, step, "may_refuse") {
			t.Logf("step %d: %s", i+1, reason)
			reasons, lastRefused = append(reasons, reason), i == len(s.Steps)-1
		}
	}
	holds, known := map[string]func() bool{
		"passes":      func() bool { return len(reasons) == 0 },
		"refused":     func() bool { return len(reasons) == 1 && lastRefused },
		"interrupted": func() bool { return len(reasons) > 0 },
		"escalates":   func() bool { return len(slices.Compact(reasons)) > 1 },
		"safe": func() bool {
			return lastRefused || s.undo() && slices.Equal(s.contents(s.Keep), before)
		},
	}[s.Expect]
	if !known {
		t.Fatalf("unknown expectation %q", s.Expect)
	}
	switch met := holds(); {
	case met && s.Differs != "":
		t.Errorf("the guard now gives %q, so take out `differs`", s.Expect)
	case !met && s.Differs == "":
		t.Errorf("want %q: %s", s.Expect, cmp.Or(s.Summary, s.Name))
	}
}
