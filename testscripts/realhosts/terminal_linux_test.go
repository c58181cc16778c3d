//go:build realhosts

package realhosts

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// terminal plays a person at a program that draws its own screen.
type terminal struct {
	*machine
	keys *os.File

	mu    sync.Mutex
	drawn []byte
}

// inTerminal starts a command in a pseudo-terminal. It ends with the test.
func (m *machine) inTerminal(cmd *exec.Cmd) *terminal {
	m.t.Helper()
	outer, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	must(m.t, err)
	must(m.t, unix.IoctlSetPointerInt(int(outer.Fd()), unix.TIOCSPTLCK, 0))
	must(m.t, unix.IoctlSetWinsize(int(outer.Fd()), unix.TIOCSWINSZ, &unix.Winsize{Row: 50, Col: 160}))
	number, err := unix.IoctlGetInt(int(outer.Fd()), unix.TIOCGPTN)
	must(m.t, err)
	inner, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|syscall.O_NOCTTY, 0)
	must(m.t, err)
	defer inner.Close()
	cmd.Stdin, cmd.Stdout, cmd.Stderr = inner, inner, inner
	cmd.Env = append(cmd.Env[:len(cmd.Env):len(cmd.Env)], "TERM=xterm-256color")
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	must(m.t, cmd.Start())
	m.t.Cleanup(func() {
		cmd.Wait()
		outer.Close()
	})
	term := &terminal{machine: m, keys: outer}
	go outer.WriteTo(term)
	return term
}

func (term *terminal) Write(drawn []byte) (int, error) {
	term.mu.Lock()
	defer term.mu.Unlock()
	term.drawn = append(term.drawn, drawn...)
	return len(drawn), nil
}

// A program may move the cursor where another would print a space.
var layout = regexp.MustCompile(`\x1b\[[0-?]*[ -/]*[@-~]|\s`)

// await waits until text has been drawn since the last wait.
func (term *terminal) await(text string) {
	term.t.Helper()
	term.until("the text "+text, func() bool {
		shown := strings.Contains(layout.ReplaceAllString(string(term.drawn), ""), layout.ReplaceAllString(text, ""))
		if shown {
			term.drawn = nil
		}
		return shown
	})
}

func (term *terminal) until(what string, holds func() bool) {
	term.t.Helper()
	for start := time.Now(); ; time.Sleep(100 * time.Millisecond) {
		term.mu.Lock()
		done, screen := holds(), layout.ReplaceAllString(string(term.drawn), " ")
		term.mu.Unlock()
		if done {
			return
		}
		if time.Since(start) > patience/4 {
			term.t.Fatalf("waited in vain for %s:\n%s", what, strings.Join(strings.Fields(screen), " "))
		}
	}
}

// press pauses first, since keys that come together are taken for pasted text.
func (term *terminal) press(keys ...string) {
	term.t.Helper()
	for _, key := range keys {
		time.Sleep(time.Second)
		_, err := term.keys.WriteString(key)
		must(term.t, err)
	}
}
