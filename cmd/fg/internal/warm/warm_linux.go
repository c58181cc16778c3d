package warm

import (
	"syscall"
	"unsafe"
)

const (
	// populateWrite is MADV_POPULATE_WRITE, which changes no content. Linux before 5.14 just refuses it.
	populateWrite = 23
	// heapBytes is about what the cheapest event uses, so that none waits for pages that it will not need.
	heapBytes = 1 << 20
)

// frontier is large enough to get fresh pages of its own, and the heap grows on from there.
var frontier *[33 << 10]byte

// It imports so little that it runs before most other packages start up.
func init() {
	frontier = new([33 << 10]byte)
	start := uintptr(unsafe.Pointer(frontier)) &^ uintptr(syscall.Getpagesize()-1)
	go syscall.RawSyscall(syscall.SYS_MADVISE, start, heapBytes, populateWrite)
}
