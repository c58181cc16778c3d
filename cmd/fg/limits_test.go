//go:build unix

package main

import (
	"os/exec"
	"strings"
	"testing"
)

// caps allows 768 MiB of data and 4 s of processor time, however busy the machine is.
const caps = "ulimit -d 786432; ulimit -t 4"

func TestLimits(t *testing.T) {
	if testing.Short() {
		t.Skip("its commands are huge")
	}
	p := newPlace(t)
	p.hook(p.after("s", "Bash", fields{"command": "ls"}, "files"))
	nested := func(depth int, inner string) string {
		return strings.Repeat("echo $(", depth) + inner + strings.Repeat(")", depth)
	}
	document := func(size int) string {
		return "cat <<'EOF'\n" + strings.Repeat("a line of plain prose, 32 bytes\n", size/32) + "EOF\n"
	}
	for name, c := range map[string]struct {
		command string
		status  int
		words   []string
	}{
		"payload over 64 MiB":      {document(65 << 20), denied, []string{"64 MiB"}},
		"command over 4 MiB":       {document(5 << 20), denied, []string{"4 MiB"}},
		"over 10,000 commands":     {strings.Repeat("ls;", 10_001), denied, []string{"10,000"}},
		"over 32 substitutions":    {nested(34, "ls"), denied, []string{"32"}},
		"far too many brackets":    {nested(400_000, "ls"), denied, []string{"limit"}},
		"over 20,000 files":        {"rm" + strings.Repeat(" file", 500_000), denied, []string{"20,000"}},
		"large and harmless":       {document(2 << 20), passed, nil},
		"large, then risky":        {document(2<<20) + "git reset --hard", denied, []string{"high-risk request"}},
		"many and harmless":        {strings.Repeat("ls;", 9_999), passed, nil},
		"many, then risky":         {strings.Repeat("ls;", 9_998) + "git reset --hard", denied, []string{"high-risk request"}},
		"many and all risky":       {strings.Repeat("git reset --hard;", 9_999), denied, []string{"high-risk request"}},
		"deep and harmless":        {nested(30, "ls"), passed, nil},
		"deep and risky":           {nested(30, "git reset --hard"), denied, []string{"high-risk request"}},
		"loops and substitutions":  {strings.Repeat(`for f in $(ls); do wc -l "$f" | head -1; done; `, 40), passed, nil},
		"a brace bomb is harmless": {"echo {1..99999999}{1..99999999}", passed, nil},
	} {
		t.Run(name, func(t *testing.T) {
			p := place{t, p.root, p.home, p.workspace, nil}
			p.expect(p.hookUnder(caps, p.shell("s", c.command)), c.status, c.words...)
		})
	}

	deepJSON := `{"hook_event_name":"PreToolUse","tool_input":` + strings.Repeat("[", 1<<20)
	p.expect(p.hookUnder(caps, []byte(deepJSON)), misused, "depth")
	// Refusing a result would only discard it.
	p.expect(p.hookUnder(caps, p.after("s", "Bash", fields{"command": "ls"}, document(65<<20))), misused, "64 MiB")
}

func TestTheHookLinksNoNetworkCode(t *testing.T) {
	linked, err := exec.Command("go", "list", "-deps", ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	for name := range strings.FieldsSeq(string(linked)) {
		if name == "net/http" || name == "crypto/tls" || name == "testing" {
			t.Errorf("fg links %s", name)
		}
	}
}
