package storage

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/focus-guard/focus-guard/internal/audit"
	"github.com/focus-guard/focus-guard/internal/filelock"
	"github.com/focus-guard/focus-guard/internal/regularfile"
)

const (
	logDir   = ".focus-guard"
	logName  = "AUDIT.log"
	lockName = logName + ".lock"
	headName = logName + ".head"
	// asidePrefix names a log that could not be joined to another without loss.
	asidePrefix = logName + "-aside-"
	// mergeBatch keeps a long log from being appended as one piece, which would not rotate.
	mergeBatch = 1000
)

// logFiles returns the names of a root's log and of the files that belong to it:
// the archives first and the head last, which is the safe order for a move.
func logFiles(root string) (names []string) {
	if !isPlainBelow(root, logDir) {
		return nil
	}
	entries, _ := os.ReadDir(filepath.Join(root, logDir))
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), logName) && entry.Name() != lockName && entry.Type().IsRegular() {
			names = append(names, entry.Name())
		}
	}
	place := map[string]int{logName: 1, headName: 2}
	slices.SortStableFunc(names, func(a, b string) int { return place[a] - place[b] })
	return names
}

func lockLog(root string) (release func(), err error) {
	lock := filepath.Join(root, logDir, lockName)
	if err := regularfile.Check(lock); err != nil {
		return nil, err
	}
	return filelock.Acquire(lock)
}

// moveLog carries a log over as it is, or continues with its records the chain
// that is already there.
func (p Places) moveLog(from, to string) error {
	if !isPlainBelow(from, logDir) {
		return nil
	}
	release, err := lockLog(from)
	if err != nil {
		return err
	}
	if len(logFiles(from)) > 0 {
		var moved bool
		if moved, err = p.moveWhole(from, to); err == nil && !moved {
			err = p.merge(from, to)
		}
	}
	release() // Windows removes no open file
	if err == nil {
		os.Remove(filepath.Join(from, logDir, lockName))
	}
	return err
}

func (p Places) moveWhole(from, to string) (moved bool, err error) {
	if err := ignoreBelow(to, logDir, "/"+logName+"*"); err != nil {
		return false, err
	}
	release, err := lockLog(to)
	if err != nil {
		return false, err
	}
	defer release()
	// A witness of its own means that the other place had a log, whose loss must stay visible.
	if len(logFiles(to)) > 0 || p.Witness(to) != p.Witness(from) && exists(p.Witness(to)) {
		return false, nil
	}
	for _, name := range logFiles(from) {
		if err := moveFile(filepath.Join(from, logDir, name), filepath.Join(to, logDir, name)); err != nil {
			return false, err
		}
	}
	if p.Witness(to) != p.Witness(from) && exists(p.Witness(from)) {
		err = moveFile(p.Witness(from), p.Witness(to))
	}
	return true, err
}

func holds(root, witness string) bool {
	verdict, err := audit.Verify(audit.Path(root), audit.VerifyOptions{Witness: witness})
	return errors.Is(err, fs.ErrNotExist) || err == nil && verdict.Fault == nil
}

// merge seals the records anew, which would hide any tampering with them. So a
// log that does not verify is kept as well, set aside.
func (p Places) merge(from, to string) error {
	// Where the two share a witness, it speaks of only one of them.
	witness := p.Witness(from)
	if witness == p.Witness(to) && holds(to, witness) {
		witness = ""
	}
	sound := holds(from, witness)
	skipped, err := appendMissing(from, to)
	if err != nil {
		return err
	}
	if sound && witness != "" {
		os.Remove(witness) // the chain that it knew has ended
	}
	aside := fmt.Sprintf("%s%d", asidePrefix, time.Now().UnixMilli())
	for _, name := range logFiles(from) {
		source := filepath.Join(from, logDir, name)
		switch {
		case strings.HasPrefix(name, asidePrefix):
			err = moveFile(source, filepath.Join(to, logDir, name))
		case sound && skipped == 0:
			err = os.Remove(source)
		default:
			err = moveFile(source, filepath.Join(to, logDir, aside+strings.TrimPrefix(name, logName)))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// appendMissing leaves out the records that a move which was killed had already
// brought. It returns the number of lines that were no records.
func appendMissing(from, to string) (skipped int, err error) {
	type identity struct {
		session, seq, action string
		time                 int64
	}
	identify := func(e audit.Entry) identity { return identity{e.Session, e.Seq, e.Action, e.Time.UnixMilli()} }
	present := map[identity]bool{}
	err = audit.Read(audit.Path(to), func(entry audit.Entry) error {
		present[identify(entry)] = true
		return nil
	})
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return 0, err
	}
	var batch []audit.Record
	err = audit.Read(audit.Path(from), func(entry audit.Entry) error {
		if entry.Err != nil {
			skipped++
		} else if !present[identify(entry)] {
			batch = append(batch, entry.Record)
		}
		if len(batch) < mergeBatch {
			return nil
		}
		full := batch
		batch = nil
		return audit.Append(to, full...)
	})
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return skipped, err
	}
	return skipped, audit.Append(to, batch...)
}
