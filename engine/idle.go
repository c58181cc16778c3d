package engine

import (
	"slices"
	"sync"

	"github.com/focus-guard/focus-guard/engine/internal/script"
)

// idleRuntimes bounds what a long-lived engine keeps after a burst of events, or of edits to the rules.
const idleRuntimes = eventsAtOnce

// idlePool holds loaded rules that no event is using, the longest unused first.
// A runtime serves one event at a time, so one pack may have several.
type idlePool struct {
	mutex sync.Mutex
	idle  []idleRuntime
}

type idleRuntime struct {
	key     string
	runtime *script.Runtime
}

// take returns nil if no runtime of that pack is idle.
func (pool *idlePool) take(key string) *script.Runtime {
	pool.mutex.Lock()
	defer pool.mutex.Unlock()
	for i, candidate := range slices.Backward(pool.idle) {
		if candidate.key == key {
			pool.idle = slices.Delete(pool.idle, i, i+1)
			return candidate.runtime
		}
	}
	return nil
}

func (pool *idlePool) put(key string, runtime *script.Runtime) {
	pool.mutex.Lock()
	defer pool.mutex.Unlock()
	if len(pool.idle) == idleRuntimes {
		pool.idle = slices.Delete(pool.idle, 0, 1)
	}
	pool.idle = append(pool.idle, idleRuntime{key, runtime})
}
