package files

import (
	"os"
	"path/filepath"
	"testing"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/starlib"
)

func TestHashingUnlocksTheSessionAndEndsWhenItsTimeIsUp(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	os.WriteFile(path, []byte("text"), 0o600)
	method := func(slow *starlib.SlowWork) starlark.Value {
		found, err := fingerprint(&starlib.World{Slow: slow}, path, 9, 9)
		if err != nil {
			t.Fatal(err)
		}
		value, _ := found.(starlark.HasAttrs).Attr("method")
		return value
	}
	unlocked := false
	if got := method(&starlib.SlowWork{Unlock: func() { unlocked = true }}); got != starlark.String("sha") || !unlocked {
		t.Errorf("the method is %s; unlocked: %v", got, unlocked)
	}
	if got := method(&starlib.SlowWork{Unlock: func() {}, Hashing: 2 * hashingTime}); got != starlark.String("") {
		t.Errorf("with no time left the method is %s", got)
	}
}
