package checkpoint

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
)

// longestBackupLine is a generous guess, by which the list is known to be mostly stale without reading it.
const longestBackupLine = 1 << 10

// Backup is a copy that was asked for by name. Its content is the one that the steps hold too.
type Backup struct {
	// Name is the caller's, and may say more about the file.
	Name Path   `json:"name"`
	ID   string `json:"id"`
	// Keep is how many were to be kept when it was made.
	Keep int `json:"keep"`
}

// AddBackup keeps a content under a name, and forgets all but the newest keep.
func (s *Store) AddBackup(ctx context.Context, name string, content []byte, keep int) error {
	release, err := s.lock(ctx)
	if err != nil {
		return err
	}
	defer release()
	v := s.openVault()
	v.room = func() int64 { return math.MaxInt64 } // They are bounded by their number.
	id, err := v.saveBytes(content)
	if err = errors.Join(err, v.flush()); err != nil {
		return err
	}
	if err := appendLine(s.path("backups"), Backup{Path(name), id, keep}); err != nil {
		return err
	}
	if lstat(s.path("backups")).Size < int64(keep+32)*longestBackupLine {
		return nil
	}
	return s.dropStaleBackups(ctx)
}

func (s *Store) dropStaleBackups(ctx context.Context) (err error) {
	fresh := s.path("backups.new")
	err = os.WriteFile(fresh, nil, 0o600)
	for _, backup := range s.Backups() {
		err = errors.Join(err, appendLine(fresh, backup))
	}
	if err == nil {
		err = os.Rename(fresh, s.path("backups"))
	}
	s.collect(ctx, &usage{})
	return err
}

// Backups returns them with the oldest first.
func (s *Store) Backups() (kept []Backup) {
	for _, backup := range readLines[Backup](s.path("backups")) {
		kept = append(kept, backup)
		kept = slices.Delete(kept, 0, max(0, len(kept)-max(0, backup.Keep)))
	}
	return kept
}

// Content fails for a copy that is missing or altered.
func (r Reader) Content(id string) ([]byte, error) {
	content, err := r.vault.content(id)
	if err != nil {
		return nil, fmt.Errorf("the saved copy cannot be read: %w", err)
	}
	return content, nil
}
