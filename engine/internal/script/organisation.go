package script

import (
	"fmt"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/starlib"
)

func (c *Context) locked(unpack starlib.Unpack) (starlark.Value, error) {
	var name string
	err := unpack("name", &name)
	return starlark.Bool(c.Runtime.locks.Has(name)), err
}

// isConfinedFrom keeps a user's statute from, say, granting a request under an
// organisation: it may change no state but its own layers'.
func (c *Context) isConfinedFrom(state stateName) bool {
	return !state.shared && c.Runtime.locks.Confines(c.job.Statute)
}

func (c *Context) mustNotBeConfinedFrom(state stateName) error {
	if c.isConfinedFrom(state) {
		return fmt.Errorf("the organisation's layer lets no other layer's statute change %s", state)
	}
	return nil
}
