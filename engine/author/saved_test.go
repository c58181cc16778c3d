package author

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/focus-guard/focus-guard/engine"
)

func TestFilesAsPeopleSaveThem(t *testing.T) {
	files := map[string]string{
		"config.toml": "budget.cap = 77\n",
		"rules/ship.toml": "[signature.zship]\nclass = 'publish'\nreason = '''\n发布'''\n" +
			"program = 'ship'\nmatch = ['ship']\n",
		"rules/zship_test.star": "def test_it():\n" +
			"    assert.denied(session().shell(\"\"\"ls\nship\"\"\"), says = \"发布\")\n",
	}
	for name, save := range map[string]func(string) (string, error){
		"clean":       func(text string) (string, error) { return text, nil },
		"BOM":         unicode.UTF8BOM.NewEncoder().String,
		"UTF-16":      unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String,
		"CRLF":        func(text string) (string, error) { return strings.ReplaceAll(text, "\n", "\r\n"), nil },
		"blank lines": func(text string) (string, error) { return "\n \n" + text + "\n\n", nil },
	} {
		t.Run(name, func(t *testing.T) {
			home := t.TempDir()
			for path, text := range files {
				saved, _ := save(text)
				if err := create(filepath.Join(home, path), saved); err != nil {
					t.Fatal(err)
				}
			}
			rules, err := Open(engine.Options{Home: home}, t.TempDir())
			if err != nil {
				t.Fatal(err)
			}
			var results []Result
			if err := rules.Test("zship", func(r Result) { results = append(results, r) }); err != nil {
				t.Fatal(err)
			}
			if got, want := fmt.Sprint(results), "[{zship/test_it 0 []} {signature/zship 1 []}]"; got != want {
				t.Errorf("got %s, want %s", got, want)
			}
			if _, settings, _ := rules.Settings(""); !strings.Contains(fmt.Sprint(settings), "[budget cap] 77 user") {
				t.Error("budget.cap is not the user's 77")
			}
		})
	}
}
