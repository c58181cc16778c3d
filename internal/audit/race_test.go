package audit

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
	"testing"
	"time"
)

// With this variable set, the test program is a writer to the log that it names.
const writerVariable = "AUDIT_TEST_WRITER"

func TestMain(m *testing.M) {
	if log := os.Getenv(writerVariable); log != "" {
		actAsWriter(log)
		return
	}
	flag.Set("rapid.seed", "1")
	m.Run()
}

// actAsWriter waits for its input to close, then prints each record's seq once
// it is written. It rotates often, so that races and kills meet rotations.
func actAsWriter(log string) {
	count, _ := strconv.Atoi(os.Args[1])
	io.Copy(io.Discard, os.Stdin)
	for range count {
		record := Record{Action: "deny", Seq: NewSeq(time.Now())}
		if err := appendBodies(log, "", [][]byte{record.body()}, 8000); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		fmt.Println(record.Seq)
	}
}

func writer(log string, count int) *exec.Cmd {
	cmd := exec.Command(os.Args[0], strconv.Itoa(count))
	cmd.Env = append(os.Environ(), writerVariable+"="+log)
	cmd.Stderr = os.Stderr
	return cmd
}

func TestHundredRacingProcessesLoseNothing(t *testing.T) {
	log := Path(t.TempDir())
	gate, open, err := os.Pipe()
	must(t, err)
	defer gate.Close()
	var writers []*exec.Cmd
	for range 100 {
		cmd := writer(log, 3)
		cmd.Stdin = gate
		must(t, cmd.Start())
		writers = append(writers, cmd)
	}
	open.Close()
	for _, cmd := range writers {
		must(t, cmd.Wait())
	}
	wantIntact(t, log, 300)
}

func TestKillsLoseNoRecordThatWasAcknowledged(t *testing.T) {
	log := Path(t.TempDir())
	chance := rand.New(rand.NewPCG(1, 2))
	acknowledged := map[string]bool{}
	for range 100 {
		cmd := writer(log, 1000)
		out, err := cmd.StdoutPipe()
		must(t, err)
		must(t, cmd.Start())
		for lines, killed := bufio.NewScanner(out), false; lines.Scan(); killed = true {
			acknowledged[lines.Text()] = true
			if !killed {
				time.Sleep(time.Duration(chance.IntN(1000)) * time.Microsecond)
				cmd.Process.Kill()
			}
		}
		cmd.Wait()
	}
	written := records(t, log)
	wantIntact(t, log, len(written))
	for _, record := range written {
		delete(acknowledged, record.Seq)
	}
	if len(acknowledged) > 0 || len(written) < 100 {
		t.Errorf("wrote %d records and lost %v", len(written), acknowledged)
	}
}

func TestFollowSeesEachRecordOnceThroughRotations(t *testing.T) {
	log := Path(t.TempDir())
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	seen, ended := make(chan string, 100), make(chan error)
	go func() {
		err := Follow(ctx, log, func(entry Entry) error { seen <- entry.Evidence; return entry.Err })
		close(seen)
		ended <- err
	}()
	for _, burst := range []int{1, 1, 12, 2} {
		add(t, log, burst, 1500)
		for i := range burst {
			if got := <-seen; got != fmt.Sprint("call ", i) {
				t.Fatalf("record %d of %d is %q", i, burst, got)
			}
		}
	}
	cancel()
	if err := <-ended; !errors.Is(err, context.Canceled) || len(seen) > 0 {
		t.Errorf("ended with %v and %d more records", err, len(seen))
	}
}
