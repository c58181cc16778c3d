//go:build realhosts

package realhosts

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// sleepers is a command whose four processes, known by their odd duration, are
// a child, a daemon, a daemon with no environment, and one deaf to SIGTERM.
func sleepers() (command, duration string) {
	duration = fmt.Sprintf("90.%09d", rand.IntN(1e9))
	const script = `sleep %[1]s & (setsid sleep %[1]s &); (env -i setsid sleep %[1]s &); trap '' TERM; sleep %[1]s; echo woke`
	return fmt.Sprintf(script, duration), duration
}

// processesWith counts the live processes whose NUL-separated arguments hold text.
func processesWith(text string) (count int) {
	paths, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range paths {
		if arguments, _ := os.ReadFile(path); bytes.Contains(arguments, []byte(text)) {
			count++
		}
	}
	return count
}

func holdsWithin(limit time.Duration, condition func() bool) bool {
	for deadline := time.Now().Add(limit); !condition(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

func (d *delegator) awaitSleepers(duration string) {
	d.t.Helper()
	if !holdsWithin(time.Minute, func() bool { return processesWith("sleep\x00"+duration) == 4 }) {
		d.t.Fatalf("the command never started; the model was told:\n%s", d.model.heard())
	}
}

// mustAllEnd covers the commands, and Codex, which has the workspace among its arguments.
func (d *delegator) mustAllEnd(duration string) {
	d.t.Helper()
	alive := func() int { return processesWith(duration) + processesWith(d.workspace) }
	if !holdsWithin(3*time.Second, func() bool { return alive() == 0 }) {
		d.t.Errorf("%d processes are alive after 3 s", alive())
	}
}

func TestDelegationLeavesNoDescendant(t *testing.T) {
	const deadline = 12
	signals := map[string]syscall.Signal{"timeout": 0, "SIGINT": syscall.SIGINT, "SIGTERM": syscall.SIGTERM}
	for _, sandbox := range []string{"read-only", "workspace-write", "danger-full-access"} {
		for name, signal := range signals {
			t.Run(sandbox+"/"+name, func(t *testing.T) {
				t.Parallel()
				command, duration := sleepers()
				d := newDelegator(t, codexRuns(command), codexSays("woke"))
				d.guard("codex", "danger", "on")
				var stderr bytes.Buffer
				fg := d.command(d.fg, "codex", "run", "--sandbox", sandbox, "--timeout", strconv.Itoa(deadline), "wait")
				fg.Stderr = &stderr
				must(t, fg.Start())
				d.awaitSleepers(duration)

				want := "(timeout, "
				if signal != 0 {
					want = "(aborted, "
					must(t, fg.Process.Signal(signal))
					d.mustAllEnd(duration)
				}
				if err := fg.Wait(); err == nil || !strings.Contains(stderr.String(), want) {
					t.Errorf("%v\n%s", err, &stderr)
				}
				d.mustAllEnd(duration)
			})
		}
	}
}

// The real Codex cannot be made to print this much.
func TestDelegationKeepsAGigabyteOutOfMemory(t *testing.T) {
	d := newDelegator(t, codexSays("unused"))
	d.write(filepath.Join(d.home, ".focus-guard/config.toml"), "[codex]\nenabled = true\ngovern = false\nmax_output_chars = 200000\n")
	d.wrapCodex(`event='{"type":"item.started","item":{"type":"command_execution","command":"'$(printf '%4000s')'"}}'
yes "$event" | head -n 62000
yes 汉字 | head -c 250000000
printf '\n{"type":"item.completed","item":{"type":"agent_message","text":"'; yes 汉字 | tr -d '\n' | head -c 252000000; echo '"}}'
yes 汉字 | head -c 250000000 >&2`)
	d.command(d.fg, "allow").Run() // compiles the rules, which has a peak of its own
	fg := d.command(d.fg, "codex", "run", "flood")
	out, err := fg.CombinedOutput()
	if err != nil || !bytes.Contains(out, []byte("the first 200000 of 84000000 characters")) {
		t.Fatalf("%v\n%.300s", err, out)
	}
	megabytes := fg.ProcessState.SysUsage().(*syscall.Rusage).Maxrss >> 10
	if t.Logf("peak resident memory: %d MB", megabytes); megabytes >= 50 {
		t.Fail()
	}
}
