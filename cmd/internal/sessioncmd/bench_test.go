package sessioncmd

import (
	"strings"
	"testing"

	"github.com/focus-guard/focus-guard/engine"
)

func TestWhatTheModelIsToldStaysShort(t *testing.T) {
	options := engine.Options{Getenv: func(string) string { return "" }}
	table, err := measure(options)
	if err != nil {
		t.Fatal(err)
	}
	total := table.row("total").Characters["zh"]
	if standing := table.row("standing text").Characters["zh"]; total > 2000 || standing > 500 {
		t.Errorf("%d characters in all and %d of standing text; want at most 2000 and 500", total, standing)
	}
	err = play(options, "en", func(situation, said string) {
		if words := len(strings.Fields(said)); situation == "standing text" && words > 160 {
			t.Errorf("the English standing text has %d words", words)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
}
