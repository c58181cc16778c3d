//go:build !windows

package cli

import (
	"os"
	"time"
)

// awaitExit returns once the parent has ended, which shows in this process getting another.
func awaitExit(parent int) {
	for os.Getppid() == parent {
		time.Sleep(time.Second)
	}
}
