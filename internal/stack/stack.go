// Package stack gives a goroutine at once the stack that it will need. Left to
// itself a stack doubles several times, and moves every frame each time.
package stack

// With no imports this runs before the other packages' start-up, which is deep.
func init() { forStartUp(false) }

// The size of a frame is enough. Filling it would only touch pages that may never be used.
//
//go:noinline
func forStartUp(fill bool) {
	if fill {
		var room [20 << 10]byte
		use(room[:])
	}
}

// GrowForRules is for a new goroutine that will run rules.
func GrowForRules() { forRules(false) }

//go:noinline
func forRules(fill bool) {
	if fill {
		var room [40 << 10]byte
		use(room[:])
	}
}

//go:noinline
func use([]byte) {}
