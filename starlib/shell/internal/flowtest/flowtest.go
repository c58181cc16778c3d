// Package flowtest runs a shell's reader for its tests.
package flowtest

import (
	"strings"
	"testing"

	"github.com/focus-guard/focus-guard/starlib/shell/internal/flow"
)

// Reader is the entry point of a shell's reader.
type Reader func(flow.Frame, string) *string

// Commands returns what read finds in text, starting in /work with the home /home/me.
func Commands(read Reader, text string) ([]*flow.Command, error) {
	var commands []*flow.Command
	walk := &flow.Walk{Home: "/home/me", Visit: func(c *flow.Command) { commands = append(commands, c) }}
	read(flow.Frame{Walk: walk, Scope: &flow.Scope{Cwd: "/work"}}, text)
	return commands, walk.Err
}

// Check compares the commands of each text with their summary: words joined by
// commas, then any redirections, "<<input" and "@directory"; commands by " ; ".
func Check(t *testing.T, read Reader, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		commands, err := Commands(read, text)
		var summaries []string
		for _, c := range commands {
			summaries = append(summaries, summary(c))
		}
		if got := strings.Join(summaries, " ; "); got != want || err != nil {
			t.Errorf("%q\n got %q, %v\nwant %q", text, got, err, want)
		}
	}
}

func summary(c *flow.Command) string {
	text := strings.Join(c.Argv, ",")
	for _, r := range c.Redirects {
		text += " " + r.Op + r.Target
	}
	if c.Input != nil {
		text += " <<" + *c.Input
	}
	if c.Cwd != "/work" {
		text += " @" + c.Cwd
	}
	return text
}

// Fuzz checks that read ends on any text, and fails only by naming a limit.
func Fuzz(f *testing.F, read Reader, seeds map[string]string) {
	for text := range seeds {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := Commands(read, text); err != nil && !strings.Contains(err.Error(), "limit") {
			t.Fatal(err)
		}
	})
}
