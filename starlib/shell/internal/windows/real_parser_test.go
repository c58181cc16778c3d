//go:build realhosts

package windows

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/focus-guard/focus-guard/adversarial"
	"github.com/focus-guard/focus-guard/starlib/shell/internal/flow"
	"github.com/focus-guard/focus-guard/starlib/shell/internal/flowtest"
)

// parsed is what PowerShell's own parser finds in a text. A nil word is known only at run time.
type parsed struct {
	Valid    bool
	Commands [][]*string
	Methods  []string
}

func powerShellTexts(t *testing.T) []string {
	texts := slices.Sorted(maps.Keys(powerShellCases))
	names, _ := fs.Glob(adversarial.Corpora, "*.jsonl")
	for _, name := range names {
		data, _ := adversarial.Corpora.ReadFile(name)
		for line := range bytes.Lines(data) {
			var sample struct{ Command, Shell string }
			if err := json.Unmarshal(line, &sample); err != nil {
				t.Fatal(name, err)
			}
			if sample.Shell == "powershell" {
				texts = append(texts, sample.Command)
			}
		}
	}
	return texts
}

func parseForReal(t *testing.T, texts []string) (results []parsed) {
	input, _ := json.Marshal(texts)
	pwsh := exec.Command("pwsh", "-NoProfile", "-NonInteractive", "-File", "testdata/commands.ps1")
	pwsh.Env = []string{
		"HOME=" + t.TempDir(), "PATH=" + os.Getenv("PATH"), "LANG=C.UTF-8",
		"POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1",
	}
	pwsh.Stdin, pwsh.Stderr = bytes.NewReader(input), os.Stderr
	output, err := pwsh.Output()
	if err == nil {
		err = json.Unmarshal(output, &results)
	}
	if err != nil || len(results) != len(texts) {
		t.Fatalf("pwsh gave %d results for %d texts: %v", len(results), len(texts), err)
	}
	return results
}

// agrees compares the words up to the first that only run time can tell.
// Our reader goes further than a parser: it expands ~, and splits what follows --%.
func agrees(real []*string, ours []string) bool {
	for i, word := range real {
		switch {
		case word == nil:
			return true
		case i >= len(ours):
			return false
		case *word == "--%" && i+1 < len(real):
			return *real[i+1] == strings.Join(ours[i+1:], " ")
		case *word != ours[i] && *word != strings.Replace(ours[i], "/home/me", "~", 1):
			return false
		}
	}
	return len(real) == len(ours)
}

func TestAgreesWithTheRealParser(t *testing.T) {
	texts := powerShellTexts(t)
	valid, compared := 0, 0
	for i, real := range parseForReal(t, texts) {
		if !real.Valid {
			t.Logf("PowerShell rejects %q", texts[i])
			continue
		}
		valid++
		compared += len(real.Commands) + len(real.Methods)
		ours, err := flowtest.Commands(PowerShell, texts[i])
		if err != nil {
			t.Fatal(texts[i], err)
		}
		compare(t, texts[i], real, ours)
	}
	if t.Logf("%d of %d texts parse, with %d commands and calls", valid, len(texts), compared); compared < 100 {
		t.Error("too few to be the corpora")
	}
}

func isAliasFor(definition []*string, name *string) bool {
	known := len(definition) == 3 && name != nil && !slices.Contains(definition, nil)
	return known && strings.EqualFold(*definition[0], "Set-Alias") && *definition[1] == *name
}

// compare pairs off the commands and method calls of both readers.
func compare(t *testing.T, text string, real parsed, ours []*flow.Command) {
	// A redirection alone has no words, and is no command to PowerShell.
	ours = slices.DeleteFunc(ours, func(c *flow.Command) bool { return len(c.Argv) == 0 })
	take := func(what string, fits func(argv []string) bool) {
		if i := slices.IndexFunc(ours, func(c *flow.Command) bool { return fits(c.Argv) }); i >= 0 {
			ours = slices.Delete(ours, i, i+1)
		} else {
			t.Errorf("%q: we miss or misread %s", text, what)
		}
	}
	for _, method := range real.Methods {
		name := strings.ToLower(method)
		take(method, func(argv []string) bool {
			return strings.HasSuffix(argv[0], "."+name) || strings.HasSuffix(argv[0], "::"+name)
		})
	}
	// Our reader also resolves the aliases that a text sets.
	for _, definition := range real.Commands {
		for _, words := range real.Commands {
			if isAliasFor(definition, words[0]) {
				words[0] = definition[2]
			}
		}
	}
	// Commands with a computed name fit anything, so they choose last.
	for _, computed := range []bool{false, true} {
		for _, words := range real.Commands {
			if shown, _ := json.Marshal(words); computed == (words[0] == nil) {
				take(string(shown), func(argv []string) bool { return agrees(words, argv) })
			}
		}
	}
	for _, c := range ours {
		t.Errorf("%q: only we find %q", text, c.Argv)
	}
}
