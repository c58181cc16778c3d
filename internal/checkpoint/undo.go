package checkpoint

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"time"

	"github.com/focus-guard/focus-guard/internal/git/rewind"
)

// ErrGitMoved says that an undo would do something else to git than was shown.
var ErrGitMoved = errors.New("the repository has changed since the plan was made")

// Undone is what an undo or a redo did.
type Undone struct {
	Edits []Edit
	Left  []Left
	Git   *rewind.Rewind
	// Failures are what the system refused.
	Failures []error
}

// Undo carries out a selection's plan. It first saves all that it will replace
// and notes what it is about to do, and then replaces each file in one move. So
// it can be redone, and if it is killed, running it again finishes it. With only
// set, it makes no edits but those with these keys. message goes into git's reflogs.
func (t *Task) Undo(ctx context.Context, what Selection, only map[string]bool, message string) (Undone, error) {
	if err := t.Refresh(ctx); err != nil {
		return Undone{}, err
	}
	release, err := t.lock(ctx)
	if err != nil {
		return Undone{}, err
	}
	defer release()
	p, err := t.Plan(ctx, what)
	if err != nil {
		return Undone{}, err
	}
	defer p.Close()
	if only != nil && p.Git != nil && len(p.Git.Actions) > 0 && !only[p.Git.Key()] {
		return Undone{}, ErrGitMoved
	}
	p.Edits = slices.DeleteFunc(p.Edits, func(edit Edit) bool { return only != nil && !only[edit.Key()] })
	if err := p.announce(what.Redo); err != nil {
		return Undone{}, fmt.Errorf("nothing was changed, because the present files could not be saved: %w", err)
	}
	done := p.apply()
	if p.Git != nil && len(done.Failures) == 0 {
		if err := p.Git.Apply(ctx, message); err != nil {
			done.Failures = append(done.Failures, err)
		}
	}
	t.passOver(ctx, p.Edits)
	if len(done.Failures) > 0 {
		return done, nil
	}
	return done, ignoreMissing(t.note(record{Done: true}))
}

func (p *Plan) announce(isRedo bool) error {
	// A full store must not stand between a person and their files. The next tidying makes room.
	p.vault.room = func() int64 { return math.MaxInt64 }
	line := &p.record
	for _, edit := range p.Edits {
		if err := p.saveBothSides(edit); err != nil {
			return err
		}
		line.Changes = append(line.Changes, edit.takes...)
		line.Edits = append(line.Edits, Change{Path: Path(edit.Path), Before: edit.Now, After: edit.Back})
		if edit.To != "" {
			line.Edits = append(line.Edits, Change{Path: Path(edit.To), After: edit.Now, From: Path(edit.Path)})
		}
	}
	if err := p.vault.flush(); err != nil {
		return err
	}
	if len(line.Edits) > 0 {
		if err := writeJSON(p.log.path(underwayName), line.Edits); err != nil {
			return err
		}
	}
	if line.At = time.Now().UnixNano(); p.Git != nil {
		line.Git = p.Git.Changes
	}
	if isRedo {
		line.Changes = nil
		return p.log.note(record{Redo: line})
	} else if len(line.Edits)+len(line.Changes)+len(line.Steps)+len(line.Git) == 0 && line.Through == 0 && !p.Resumes {
		return nil
	}
	return p.log.note(record{Undo: line})
}

func (p *Plan) saveBothSides(edit Edit) (err error) {
	if edit.Merged {
		_, err = p.vault.saveBytes(edit.merged)
	}
	if edit.Now.ID == "" || err != nil {
		return errors.Join(err, p.vault.failure)
	}
	id, err := p.vault.save(p.ctx, edit.Path, edit.Now)
	if err == nil && id != edit.Now.ID {
		return fmt.Errorf("%s is being changed", edit.Path)
	}
	return errors.Join(err, p.vault.failure)
}

// underwayName is the file that lists the edits of an undo until a scan has
// passed over them. An open step would take them for its call's work.
const underwayName = "undoing"

func (s *Store) editsUnderway() map[Path]Change {
	var listed []Change
	_ = readJSON(s.path(underwayName), &listed) // Nearly always there is none.
	edits := map[Path]Change{}
	for _, edit := range listed {
		edits[edit.Path] = edit
	}
	return edits
}

// passOver brings the catalog up to date with an undo's edits, and tells no step.
func (s *Store) passOver(ctx context.Context, edits []Edit) {
	scan := s.newScan(ctx)
	var area scope
	for _, edit := range edits {
		if edit.To != "" {
			area.Trees = append(area.Trees, Path(edit.Path), Path(edit.To))
		} else {
			area.Points = append(area.Points, Path(edit.Path))
		}
	}
	// The files are back, and only their attribution could suffer.
	if scan.listeners = nil; scan.run(area) == nil {
		os.Remove(s.path(underwayName))
	}
}
