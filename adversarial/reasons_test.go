package adversarial_test

import (
	"io/fs"
	"strings"
	"testing"
	"unicode"

	"github.com/BurntSushi/toml"

	"github.com/focus-guard/focus-guard/rules"
)

func TestEveryBuiltInSignatureHasAChineseReason(t *testing.T) {
	names, _ := fs.Glob(rules.Files, "gate/signatures/*.toml")
	count := 0
	for _, name := range names {
		var file struct {
			Signature map[string]struct {
				Chinese string `toml:"reason_zh"`
			}
		}
		if _, err := toml.DecodeFS(rules.Files, name, &file); err != nil {
			t.Fatal(err)
		}
		for id, row := range file.Signature {
			count++
			if !strings.ContainsFunc(row.Chinese, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
				t.Errorf("%s: %s has no reason_zh", name, id)
			}
		}
	}
	if count == 0 {
		t.Fatal("found no signatures")
	}
}
