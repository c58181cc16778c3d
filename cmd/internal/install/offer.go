package install

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/focus-guard/focus-guard/cmd/internal/install/hosts"
)

// pipePatience bounds the wait for an answer that is not typed: a script may leave stdin open for ever.
const pipePatience = 2 * time.Second

// offer installs the guard in each host on this machine for which accept says so.
// A host that fails does not keep the guard from the others.
func offer(out io.Writer, s *hosts.Setup, dryRun bool, accept func(question string) bool) error {
	found := slices.DeleteFunc(hosts.All(), func(h hosts.Host) bool { return !h.IsOnMachine(s) })
	if len(found) == 0 {
		return fmt.Errorf("found no host on this machine; name one of %s", strings.Join(hosts.Names(), ", "))
	}
	fmt.Fprintln(out, "Found on this machine:", strings.Join(hosts.NamesOf(found), ", "))
	var left []string
	var failures []error
	for _, h := range found {
		question := "Put the guard into " + h.Name + "?"
		switch m := h.Inspect(s); {
		case m.Installed():
			question = "Update the guard in " + h.Name + "?"
		case len(m.Rivals) > 0:
			fmt.Fprintf(out, "%s: the guard is mounted another way, in %s\n", h.Name, m.Rivals[0].Where)
			continue
		}
		if !accept(question) {
			left = append(left, h.Name)
		} else if err := install(out, h, *s, dryRun); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", h.Name, err))
		}
	}
	if len(left) > 0 {
		fmt.Fprintln(out, "These were left as they are. Take them all with `focus-guard install --yes`, or one with:")
	}
	for _, name := range left {
		fmt.Fprintln(out, "  focus-guard install", name)
	}
	return errors.Join(failures...)
}

// asker reads a line of stdin for each question. Once none comes, the answer is no.
func asker(out io.Writer, stdin *os.File) func(question string) bool {
	info, err := stdin.Stat()
	typed := err == nil && info.Mode()&os.ModeCharDevice != 0
	lines, ended := bufio.NewScanner(stdin), false
	return func(question string) bool {
		if ended {
			return false
		}
		fmt.Fprint(out, question, " [y/N] ")
		var deadline <-chan time.Time
		if !typed {
			deadline = time.After(pipePatience)
		}
		scanned := make(chan bool, 1)
		go func() { scanned <- lines.Scan() }()
		select {
		case got := <-scanned:
			ended = !got
		case <-deadline:
			ended = true
		}
		if ended {
			fmt.Fprintln(out, "(no answer)")
			return false
		}
		if !typed {
			fmt.Fprintln(out)
		}
		return slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(lines.Text())))
	}
}
