package text

import (
	"testing"

	"github.com/focus-guard/focus-guard/starlib/internal/startest"
)

func TestPlaces(t *testing.T) {
	startest.Run(t, startest.World(t, nil), Module(), `
assert.eq(text.places("sk-1 task-2 =sk-3", ["sk-", "", "s"], 9), [("sk-", 0), ("sk-", 13)])
assert.eq(text.places("sk-ant sk-", ["sk-", "sk-ant"], 2), [("sk-", 0), ("sk-ant", 0)])
assert.eq(text.places(r"a\nsk- 用sk- a.v1. SK- s", ["sk-", ".v1."], 9), [("sk-", 3), ("sk-", 10), (".v1.", 15)])
assert.eq(text.places("", ["sk-"], 9), [])
`)
}
