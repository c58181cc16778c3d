package cli

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// The live heap is a few megabytes, so Go's default would collect every few dozen events.
	serveGCPercent   = 400
	serveMemoryLimit = 36 << 20
	// runtimeOverhead is about what the limit counts beside the heap.
	runtimeOverhead = 10 << 20
)

// paceCollections makes collections rare while memory stays under the limit. It runs again after
// each one, and lifts the limit while a huge command or a compile of the rules needs more: close
// to it, the collector would never pause.
func paceCollections(struct{}) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetMemoryLimit(max(serveMemoryLimit, 2*int64(live[0].Value.Uint64())+runtimeOverhead))
	runtime.AddCleanup(new(*byte), paceCollections, struct{}{})
}
