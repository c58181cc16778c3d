package checkpoint

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/focus-guard/focus-guard/internal/filemeta"
)

// stagingName is a file's name while it is written, where that cannot be done in the store.
const stagingName = ".fg-undo.tmp"

// Undone is what an undo did.
type Undone struct {
	// ID is the undo's own, as a task; "" if there was nothing to do.
	ID    string
	Steps []Step
	Left  []Left
	// Failures are the steps that the system refused.
	Failures []error
}

// Undo takes the task back. It first records itself as a task, with a copy of
// all that it will replace, and then replaces each file in one move. So it can
// be undone, and if it is killed, running it again finishes it. id names that
// task. With only set, it takes no steps but those with these keys.
func (t *Task) Undo(ctx context.Context, id string, now time.Time, only map[string]bool) (Undone, error) {
	release, err := t.lock(ctx)
	if err != nil {
		return Undone{}, err
	}
	defer release()
	if _, _, err := t.Finish(ctx, false, false); err != nil {
		return Undone{}, err
	}
	p, err := t.Plan(ctx)
	if err != nil {
		return Undone{}, err
	}
	defer p.Close()
	p.Steps = slices.DeleteFunc(p.Steps, func(step Step) bool { return only != nil && !only[step.Key()] })
	record := p.resumes
	if record == nil && len(p.Steps) == 0 {
		return Undone{Left: p.Left}, nil
	} else if record == nil {
		if record, err = t.Task(id); err != nil {
			return Undone{}, err
		}
	}
	info := Info{Started: now, Undoes: t.ID, Unfinished: true}
	if err := record.recordUndo(info, p.Steps); err != nil {
		return Undone{}, fmt.Errorf("nothing was changed, because the present files could not be saved: %w", err)
	}
	done := p.apply(ctx)
	done.ID, info.Unfinished = record.ID, len(done.Failures) > 0
	return done, writeJSON(record.file("task"), info)
}

// recordUndo adds the steps to the undo's changes. Those of an earlier try stand.
func (t *Task) recordUndo(info Info, steps []Step) error {
	if err := t.Start(info); err != nil {
		return err
	}
	list, _ := t.storedChanges()
	noted := map[Path]bool{}
	for _, change := range list.Changes {
		noted[change.Path] = true
	}
	for _, step := range steps {
		change := Change{Path: Path(step.Path), Before: step.Now, After: step.Back}
		if step.To != "" {
			change = Change{Path: Path(step.To), After: step.Now, From: Path(step.Path)}
		} else if step.Now.inGit() {
			content, err := step.Present()
			if err == nil && blobID(content) != step.Now.ID {
				err = fmt.Errorf("%s is being changed", step.Path)
			}
			if err == nil {
				err = t.keepCopy(step.Now.ID, content)
			}
			if err != nil {
				return err
			}
		}
		if !noted[change.Path] {
			list.Changes = append(list.Changes, change)
		}
	}
	slices.SortFunc(list.Changes, func(a, b Change) int { return strings.Compare(string(a.Path), string(b.Path)) })
	return writeJSON(t.file("changes"), list)
}

// apply goes in an order in which every kind of path can become every other.
func (p *Plan) apply(ctx context.Context) Undone {
	done := Undone{Left: p.Left}
	failed := map[string]bool{}
	each := func(backwards bool, applies func(Step) bool, act func(Step) error) {
		order := slices.All(p.Steps)
		if backwards {
			order = slices.Backward(p.Steps)
		}
		for _, step := range order {
			if failed[step.Path] || !applies(step) {
				continue
			}
			if err := inWritableFolder(step, act); err != nil {
				failed[step.Path], done.Failures = true, append(done.Failures, err)
			}
		}
	}
	each(true, Step.removesFile, removeUnchanged)
	each(false, func(s Step) bool { return s.Back.Kind == Folder && s.Now.Kind != Folder }, makeFolder)
	each(false, func(s Step) bool { return s.To != "" }, moveBack)
	each(true, Step.removesFolder, removeFolder)
	each(false, func(s Step) bool { return s.Back.hasContent() }, func(s Step) error { return p.putBack(ctx, s) })
	each(true, func(s Step) bool { return s.Back.Kind == Folder }, restoreMode)
	done.Steps = slices.DeleteFunc(slices.Clone(p.Steps), func(step Step) bool { return failed[step.Path] })
	return done
}

func (step Step) removesFile() bool {
	return step.To == "" && step.Now.hasContent() && !step.Back.hasContent()
}

func (step Step) removesFolder() bool {
	return step.To == "" && step.Now.Kind == Folder && step.Back.Kind != Folder
}

// inWritableFolder opens a read-only folder for as long as the step takes.
func inWritableFolder(step Step, act func(Step) error) error {
	err := act(step)
	dir := parent(step.Path)
	mode := lstat(dir).Mode
	if errors.Is(err, fs.ErrPermission) && mode&0o200 == 0 && os.Chmod(dir, mode|0o200) == nil {
		return errors.Join(act(step), os.Chmod(dir, mode))
	}
	return err
}

// checkUnchanged looks once more, just before a file is replaced.
func checkUnchanged(step Step) error {
	now := lstat(step.Path)
	if now.Kind == Absent || now.sameFile(step.Now) {
		return nil
	}
	return fmt.Errorf("%s changed during the undo, and was left", step.Path)
}

func removeUnchanged(step Step) error {
	if err := checkUnchanged(step); err != nil {
		return err
	}
	return ignoreMissing(os.Remove(step.Path))
}

// makeParents fails where an earlier step did, and left a link on the way.
func makeParents(name string) error {
	now := disk{}
	for dir := parent(name); !now.isFolder(dir); dir = parent(dir) {
		if now.at(dir).Kind != Absent {
			return fmt.Errorf("%s is not a folder", dir)
		}
	}
	return os.MkdirAll(parent(name), 0o755)
}

func makeFolder(step Step) error {
	err := makeParents(step.Path)
	if err == nil {
		err = os.Mkdir(step.Path, step.Back.Mode.Perm()|0o700)
	}
	if err == nil {
		filemeta.SetOwner(step.Path, step.Back.UID, step.Back.GID)
	}
	return err
}

func removeFolder(step Step) error {
	os.Remove(join(step.Path, stagingName))
	return os.Remove(step.Path)
}

func restoreMode(step Step) error { return os.Chmod(step.Path, step.Back.Mode) }

func moveBack(step Step) error {
	if err := makeParents(step.To); err != nil {
		return err
	}
	return os.Rename(step.Path, step.To)
}

func (p *Plan) putBack(ctx context.Context, step Step) error {
	if err := errors.Join(makeParents(step.Path), checkUnchanged(step)); err != nil {
		return err
	}
	if step.Now.sameContent(step.Back) {
		return os.Chmod(step.Path, step.Back.Mode)
	}
	content, why := p.Content(ctx, step)
	if why != "" {
		return fmt.Errorf("the saved copy of %s cannot be read", step.Path)
	}
	// Staged in the store, a kill leaves nothing among the person's files. That
	// cannot be done from another disk, nor for a secret, nor on Windows, where
	// the file would bring the store's access rights along.
	if step.Back.Unsaved == "" && os.PathSeparator == '/' && stage(p.task.path(stagingName), step, content) == nil {
		return nil
	}
	return stage(join(parent(step.Path), stagingName), step, content)
}

// stage writes a step's file under a temporary name, and moves it into place.
func stage(temporary string, step Step, content []byte) (err error) {
	os.Remove(temporary)
	if step.Back.Kind == Link {
		err = os.Symlink(string(content), temporary)
	} else {
		err = os.WriteFile(temporary, content, 0o600)
	}
	if err == nil {
		filemeta.SetOwner(temporary, step.Back.UID, step.Back.GID)
	}
	if err == nil && step.Back.Kind == File {
		err = os.Chmod(temporary, step.Back.Mode)
	}
	if err == nil {
		err = os.Rename(temporary, step.Path)
	}
	if err != nil {
		os.Remove(temporary)
	}
	return err
}
