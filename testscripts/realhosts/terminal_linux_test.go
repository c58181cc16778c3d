//go:build realhosts

package realhosts

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/charmbracelet/x/vt"
	"golang.org/x/sys/unix"
)

// terminal plays a person at a program that draws its own screen.
type terminal struct {
	*machine
	keys *os.File

	mu     sync.Mutex
	screen *vt.Emulator
}

const columns, rows = 160, 50

// inTerminal starts a command in a pseudo-terminal. It ends with the test.
func (m *machine) inTerminal(cmd *exec.Cmd) *terminal {
	m.t.Helper()
	outer, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	must(m.t, err)
	must(m.t, unix.IoctlSetPointerInt(int(outer.Fd()), unix.TIOCSPTLCK, 0))
	must(m.t, unix.IoctlSetWinsize(int(outer.Fd()), unix.TIOCSWINSZ, &unix.Winsize{Row: rows, Col: columns}))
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
	term := &terminal{machine: m, keys: outer, screen: vt.NewEmulator(columns, rows)}
	go io.Copy(io.Discard, term.screen) // It stalls until its answers to a program's queries are read.
	go outer.WriteTo(term)
	return term
}

func (term *terminal) Write(drawn []byte) (int, error) {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.screen.Write(drawn)
}

// await waits until the screen shows text, however it is spaced and wrapped.
func (term *terminal) await(text string) {
	term.t.Helper()
	unspaced := func(text string) string { return strings.Join(strings.Fields(text), "") }
	term.until("the text "+text, func() bool { return strings.Contains(unspaced(term.screen.String()), unspaced(text)) })
}

func (term *terminal) until(what string, holds func() bool) {
	term.t.Helper()
	for start := time.Now(); ; time.Sleep(100 * time.Millisecond) {
		term.mu.Lock()
		done, screen := holds(), term.screen.String()
		term.mu.Unlock()
		if done {
			return
		}
		if time.Since(start) > patience/4 {
			term.t.Fatalf("waited in vain for %s:\n%s", what, strings.TrimSpace(screen))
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
