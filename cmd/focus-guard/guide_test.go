package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/shell"
)

// reader follows a page of the docs as a new user would.
type reader struct {
	*testing.T
	home, work string
}

// A block whose first line is a comment with a path is saved there. In a console
// block each command is run, and must print the lines shown under it.
func TestDocsCanBeFollowed(t *testing.T) {
	if testing.Short() {
		t.Skip("each step of a guide compiles the rules")
	}
	blocks := regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```$")
	for _, page := range []string{"writing-rules.md", "extras.md"} {
		text, err := os.ReadFile(filepath.Join("../../docs", page))
		if err != nil {
			t.Fatal(err)
		}
		r, commands := reader{t, t.TempDir(), t.TempDir()}, 0
		for _, block := range blocks.FindAllStringSubmatch(strings.ReplaceAll(string(text), "\r\n", "\n"), -1) {
			if block[1] == "console" {
				for _, step := range strings.Split("\n"+block[2], "\n$ ")[1:] {
					r.run(step)
					commands++
				}
			} else if first, _, _ := strings.Cut(block[2], "\n"); strings.HasPrefix(first, "# ") {
				r.save(first[2:], block[2])
			}
		}
		if commands == 0 {
			t.Errorf("%s has no command to run", page)
		}
	}
}

func (r reader) save(name, text string) {
	path := filepath.Join(r.work, name)
	if rest, atHome := strings.CutPrefix(name, "~/"); atHome {
		path = filepath.Join(r.home, rest)
	}
	os.MkdirAll(filepath.Dir(path), 0o700)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		r.Fatal(err)
	}
}

func (r reader) run(step string) {
	line, shown, _ := strings.Cut(step, "\n")
	line, fails := strings.CutSuffix(line, "  # fails")
	words, err := shell.Fields(line, nil)
	if err != nil {
		r.Fatal(err)
	}
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir, cmd.Env = r.work, append(os.Environ(), "HOME="+r.home, "USERPROFILE="+r.home)
	output, err := cmd.CombinedOutput()
	if (err != nil) != fails {
		r.Fatalf("%s: ended with %v\n%s", line, err, output)
	}
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	got := squeeze(strings.ReplaceAll(string(output), filepath.ToSlash(r.home), "~"))
	for want := range strings.Lines(shown) {
		if !strings.Contains(got, squeeze(want)) {
			r.Errorf("%s: does not print %q\n%s", line, want, output)
		}
	}
}
