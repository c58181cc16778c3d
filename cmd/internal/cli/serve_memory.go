package cli

import (
	"math"
	"runtime/debug"
	"sync"
	"time"
)

const (
	// The live heap is a few megabytes, so Go's default would collect every few dozen events.
	serveGCPercent   = 400
	serveMemoryLimit = 36 << 20
	defaultGCPercent = 100
	slowEvent        = 200 * time.Millisecond
)

// collector makes collections rare while memory stays under a limit. A huge command or a compile of the
// rules may need more, and near the limit Go never stops collecting. So a slow event gets a hook's settings.
type collector struct {
	mutex      sync.Mutex
	slowEvents int
}

func (c *collector) addSlowEvents(count int) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.slowEvents += count; c.slowEvents > 0 {
		debug.SetGCPercent(defaultGCPercent)
		debug.SetMemoryLimit(math.MaxInt64)
	} else {
		debug.SetMemoryLimit(serveMemoryLimit)
		debug.SetGCPercent(serveGCPercent)
	}
}

func (c *collector) start() { c.addSlowEvents(0) }

func (c *collector) watchEvent() (done func()) {
	slow := time.AfterFunc(slowEvent, func() { c.addSlowEvents(1) })
	return func() {
		if !slow.Stop() {
			c.addSlowEvents(-1)
		}
	}
}
