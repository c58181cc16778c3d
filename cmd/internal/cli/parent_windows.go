package cli

import "os"

// awaitExit returns once the parent has ended, and never if Windows will not say.
func awaitExit(parent int) {
	process, err := os.FindProcess(parent)
	if err == nil {
		_, err = process.Wait()
	}
	if err != nil {
		select {}
	}
}
