// Package shellline writes and reads the command lines that hosts give to a shell.
package shellline

import (
	"os"
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/shell"
	"mvdan.cc/sh/v3/syntax"
)

// Join quotes argv for the shell that hosts use: PowerShell on Windows, else a POSIX one.
func Join(argv []string) string {
	words := make([]string, len(argv))
	for i, arg := range argv {
		if runtime.GOOS == "windows" {
			words[i] = "'" + strings.ReplaceAll(arg, "'", "''") + "'"
		} else if word, err := syntax.Quote(arg, syntax.LangPOSIX); err == nil {
			words[i] = word
		} else { // a character that does not print, such as a full-width space
			words[i] = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
	}
	if runtime.GOOS == "windows" {
		return "& " + strings.Join(words, " ")
	}
	return strings.Join(words, " ")
}

// Split undoes Join. It returns nil for anything but one simple command.
func Split(line string) []string {
	if rest, powerShell := strings.CutPrefix(line, "& "); powerShell {
		line = strings.ReplaceAll(rest, "''", `'\''`)
	}
	words, _ := shell.Fields(line, os.Getenv)
	return words
}
