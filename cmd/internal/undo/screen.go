package undo

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"

	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
)

// fileDiff is one file's part of a unified diff.
type fileDiff struct {
	Old   string `json:"old"`
	New   string `json:"new"`
	Hunks string `json:"hunks"`
}

const bold, red, green, cyan = "1", "31", "32", "36"

var colours = map[byte]string{'-': red, '+': green, '@': cyan}

func printLines(out io.Writer, lines ...string) error {
	buffered := bufio.NewWriter(out)
	for _, line := range lines {
		fmt.Fprintln(buffered, printable(line))
	}
	return buffered.Flush()
}

// printable keeps tabs, and spells out whatever else a terminal would obey.
func printable(line string) string {
	pieces := strings.Split(line, "\t")
	for i, piece := range pieces {
		pieces[i] = trail.Printable(piece)
	}
	return strings.Join(pieces, "\t")
}

func printDiffs(out io.Writer, diffs []fileDiff, inColour bool) {
	write := func(colour, line string) {
		if line = printable(line); inColour && colour != "" {
			line = "\x1b[" + colour + "m" + line + "\x1b[m"
		}
		fmt.Fprintln(out, line)
	}
	for _, diff := range diffs {
		write(bold, "--- "+diff.Old)
		write(bold, "+++ "+diff.New)
		for line := range strings.Lines(diff.Hunks) {
			write(colours[line[0]], strings.TrimSuffix(line, "\n"))
		}
	}
}

// page prints an answer's diffs and lines: on a terminal in colour and through the pager.
func page(out io.Writer, shown answer) error {
	isScreen := trail.IsTerminal(out) && os.Getenv("TERM") != "dumb"
	var text bytes.Buffer
	printDiffs(&text, shown.Diffs, isScreen && os.Getenv("NO_COLOR") == "")
	printLines(&text, shown.Lines...)
	if isScreen {
		pager := pagerCommand()
		pager.Stdin, pager.Stdout, pager.Stderr = bytes.NewReader(text.Bytes()), out, os.Stderr
		// A pager that is left early may fail too, but 126 and 127 say that there is none.
		if pager.Run(); pager.ProcessState != nil && pager.ProcessState.ExitCode() < 126 {
			return nil
		}
	}
	_, err := text.WriteTo(out)
	return err
}

// pagerCommand follows git: $PAGER is a shell command, and less ends by itself after a short text.
func pagerCommand() *exec.Cmd {
	pager := exec.Command("less")
	if line, isSet := os.LookupEnv("PAGER"); isSet && runtime.GOOS == "windows" {
		pager = exec.Command("cmd", "/c", cmp.Or(line, "more"))
	} else if isSet {
		pager = exec.Command("sh", "-c", cmp.Or(line, "cat"))
	}
	pager.Env = append(os.Environ(), "LESS="+cmp.Or(os.Getenv("LESS"), "FX")+" -R")
	return pager
}
