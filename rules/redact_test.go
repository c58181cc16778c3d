package rules_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"

	"github.com/focus-guard/focus-guard/engine"
)

const redactProbe = `"""Lets a test call redact.star."""

load("//base/redact.star", "holds_secret", "redact")

command("redact", lambda ctx, args: {"clean": redact(args["text"]), "secret": holds_secret(args["text"])})
`

// redactor returns a function that gives both redact(text) and holds_secret(text).
func redactor(t testing.TB) func(text string) (clean string, secret bool) {
	layer := t.TempDir()
	if err := os.Mkdir(filepath.Join(layer, "commands"), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(layer, "commands", "probe.star"), []byte(redactProbe), 0o644); err != nil {
		t.Fatal(err)
	}
	e := engine.New(engine.Options{Home: t.TempDir(), Rules: []string{layer}})
	return func(text string) (string, bool) {
		var result struct {
			Clean  string
			Secret bool
		}
		if err := e.Call(engine.Caller{Cwd: layer}, "redact", map[string]string{"text": text}, &result); err != nil {
			t.Fatal(err)
		}
		return result.Clean, result.Secret
	}
}

func TestRedactionExamples(t *testing.T) {
	var file struct {
		Redaction map[string]struct {
			Loose    bool
			Match    []string
			NotMatch []string `toml:"not_match"`
		}
	}
	if _, err := toml.DecodeFile("base/secrets/redactions.toml", &file); err != nil || len(file.Redaction) == 0 {
		t.Fatal("no redactions: ", err)
	}
	redact := redactor(t)
	for id, row := range file.Redaction {
		if len(row.Match) == 0 || len(row.NotMatch) == 0 {
			t.Errorf("%s lacks examples", id)
		}
		for _, example := range row.Match {
			clean, secret := redact(example)
			again, _ := redact(clean)
			if !strings.Contains(example, "EXAMPLE") || strings.Contains(clean, "EXAMPLE") || again != clean || !row.Loose && !secret {
				t.Errorf("%s: %q became %q, then %q; holds_secret is %v", id, example, clean, again, secret)
			}
		}
		for _, example := range row.NotMatch {
			if clean, secret := redact(example); secret || row.Loose && clean != example {
				t.Errorf("%s: %q became %q; holds_secret is %v", id, example, clean, secret)
			}
		}
	}
}

func TestRedactionKeepsWhatTheCommandDoes(t *testing.T) {
	redact := redactor(t)
	for text, want := range map[string]string{
		"TOKEN=EXAMPLE;git push&&ls":          "TOKEN=[redacted];git push&&ls",
		"git push https://me:EXAMPLE@host/a":  "git push https://me:[redacted]@host/a",
		"ship lin_api_" + "A1b2C3d4E5f6…":     "ship [redacted]…",
		"cat src/re_compiled_patterns/a…":     "cat src/re_compiled_patterns/a…",
		`deploy --password "cut off EXAMPLE…`: "deploy --password [redacted]",
	} {
		if got, _ := redact(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestLongTextHidesNoSecret(t *testing.T) {
	redact := redactor(t)
	for padding := 8160; padding < 8200; padding++ {
		if clean, _ := redact(strings.Repeat(" ", padding%2) + strings.Repeat("a ", padding/2) + "db://me:EXAMPLE@host"); strings.Contains(clean, "me:E") {
			t.Errorf("after %d characters it ends in %q", padding, clean[8150:])
		}
	}
	code := strings.Repeat("token = next_token(key)\r\n", 8000)
	if _, secret := redact(code); secret {
		t.Error("plain code holds a secret")
	}
	if _, secret := redact(code + "API_KEY=EXAMPLE\r\n"); !secret {
		t.Error("a secret on the last line was missed")
	}
}

func BenchmarkRedact(b *testing.B) {
	redact := redactor(b)
	for _, lines := range []int{1, 800, 8000} {
		b.Run(fmt.Sprint(lines, "-lines"), func(b *testing.B) {
			code := strings.Repeat("token = next_token(key)\n", lines)
			for b.Loop() {
				redact(code)
			}
		})
	}
}
