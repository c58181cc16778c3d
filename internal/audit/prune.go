package audit

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/focus-guard/focus-guard/internal/filelock"
)

// prunedAction is the record that vouches for a log's beginning. Its fields
// through and through_hash name the last record that was deleted.
const prunedAction = "log-pruned"

// Prune deletes all but the newest keep archives of a workspace's log, and
// records that it did, so that Verify can tell them from archives that were
// lost. It spares what an export has still to send. A keep of 0 keeps them all.
func Prune(workspace string, keep int) error {
	if err := prune(Path(workspace), keep, rotateAt); err != nil {
		return fmt.Errorf("audit log: %w", err)
	}
	return nil
}

func prune(log string, keep int, limit int64) error {
	if keep <= 0 {
		return nil
	}
	if older, _ := archives(log); len(older) <= keep {
		return nil
	}
	release, err := filelock.Acquire(log + ".lock")
	if err != nil {
		return err
	}
	defer release()
	older, err := archives(log)
	if err != nil {
		return err
	}
	gone, through := deletable(log, older[:max(0, len(older)-keep)])
	if len(gone) == 0 {
		return nil
	}
	// The record goes first: after a kill it then allows for more than is gone, never for less.
	record := Record{
		Action: prunedAction, Evidence: fmt.Sprintf("records up to %d", through.n),
		Details: map[string]any{"through": through.n, "through_hash": string(through.hash[:])},
	}
	if err := appendLocked(log, "", [][]byte{record.body()}, limit); err != nil {
		return err
	}
	for _, path := range gone {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// deletable returns the leading archives that may go, and their last record.
func deletable(log string, candidates []string) (gone []string, through link) {
	sent, exported := readMark(log)
	for i, path := range candidates {
		last := lastLink(path)
		if exported && last.n > sent.number {
			break
		}
		// Record 1 vouches for the lines before the chain, so they go only with it.
		if last.n > 0 {
			gone, through = candidates[:i+1], last
		}
	}
	return gone, through
}

// lastLink returns a file's last intact record, or the zero link.
func lastLink(path string) (last link) {
	tail, _, _ := readTail(path)
	for line := range bytes.Lines(tail) {
		if s, ok := sealOf(bytes.TrimSpace(line)); ok && s.intact {
			last = s.link
		}
	}
	return last
}

// lastPruned returns the last record that Prune says it deleted, or the zero
// link. It prefers the one that is expected, since a log may also hold the
// records of another that was merged into it.
func lastPruned(log string, expected link) (through link) {
	older, _ := archives(log)
	for _, path := range append(older, log) {
		// A file that cannot be read vouches for nothing.
		_ = eachLineOf(path, func(_ Place, line []byte) error {
			if found, ok := prunedIn(line); ok && through != expected {
				through = found
			}
			return nil
		})
	}
	return through
}

func prunedIn(line []byte) (through link, ok bool) {
	if !bytes.Contains(line, []byte(prunedAction)) {
		return through, false
	}
	entry := decode(line)
	number, _ := entry.Details["through"].(float64)
	hash, _ := entry.Details["through_hash"].(string)
	through.n = int64(number)
	copy(through.hash[:], hash)
	_, sealed := sealOf(line)
	return through, sealed && entry.Action == prunedAction
}
