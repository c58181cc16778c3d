package hosts

import (
	"fmt"
	"runtime"
	"strings"
)

const fallback = " || exit "

// failingWith gives a hook's line one status for any failure, for a host that would take a crashed or
// missing program for a refusal of every call. The line must deny in JSON. PowerShell 5 has no ||, and exits 1.
func failingWith(status int, line string) string {
	if runtime.GOOS == "windows" {
		return line
	}
	return fmt.Sprint(line, fallback, status)
}

// withoutFallback is the command itself, which doctor runs so as to see it fail.
func withoutFallback(line string) string {
	for _, ending := range []string{fallback + "0", fallback + "1", powerShellFallback} {
		line = strings.TrimSuffix(line, ending)
	}
	return line
}

// powerShellFallback is reached also when the program is missing.
const powerShellFallback = "; exit 0"
