// Command empty is the yardstick of the benchmarks: the least that a hook written in Go can do.
package main

import (
	"io"
	"os"
)

func main() { io.ReadAll(os.Stdin) }
