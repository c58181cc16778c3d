package files

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/focus-guard/focus-guard/internal/checkpoint"
	"github.com/focus-guard/focus-guard/internal/pace"
	"github.com/focus-guard/focus-guard/starlib"
)

// A sealed copy is only a name for content in the store that undo keeps.

const backupPatience = time.Second * pace.Slowdown

func storeUnder(w *starlib.World, home string) *checkpoint.Store {
	// Open steps are not this package's to expire.
	const never = time.Duration(1<<63 - 1)
	return checkpoint.Open(home, w.UserHome, w.Workspace, checkpoint.Policy{Late: never})
}

func backUpSealed(w *starlib.World, paths []string, keep int) (err error) {
	ctx, cancel := context.WithTimeout(context.Background(), backupPatience)
	defer cancel()
	store := storeUnder(w, w.SavingHome())
	for i, name := range paths {
		made, data, _, failure := describeCopy(name, w.Workspace, uint64(w.Now.UnixMicro())+uint64(i))
		if failure == nil {
			failure = store.AddBackup(ctx, made.name(), data, keep)
		}
		err = errors.Join(err, failure)
	}
	return err
}

// allCopies returns those in the stores and those in .ai/backup, newest first.
func allCopies(w *starlib.World) (root string, copies []backupCopy) {
	root, copies, _ = listCopies(w.Records())
	for _, home := range w.SavingHomes() {
		store, last := storeUnder(w, home), uint64(0)
		for _, backup := range store.Backups() {
			if found, ok := parseBackupName(string(backup.Name)); ok && home != "" {
				// A clock may stand still, or step back.
				found.micros, found.store, found.content = max(found.micros, last+1), store, backup.ID
				copies, last = append(copies, found), found.micros
			}
		}
	}
	slices.SortStableFunc(copies, newestFirst)
	return root, copies
}

func (c backupCopy) readSealed() ([]byte, error) {
	reader := c.store.Reader()
	defer reader.Close()
	data, err := reader.Content(c.content)
	if err != nil {
		return nil, errAltered
	}
	return data, nil
}
