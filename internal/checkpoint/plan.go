package checkpoint

import (
	"context"
	"errors"
	"os"
	"slices"

	"github.com/focus-guard/focus-guard/internal/git"
)

// Step puts one path back.
type Step struct {
	Path string
	// Now is what is there, and Back what will be.
	Now, Back Entry
	// To is set instead of Back where the step is a move.
	To string
}

// Key tells a step from any that does something else.
func (step Step) Key() string {
	return keyOf(step.Path + "\x00" + step.Now.ID + step.Back.ID + step.To)
}

// Plan is what an undo would do at this moment.
type Plan struct {
	Steps []Step
	Left  []Left

	task  *Task
	blobs blobReader
	// resumes is the undo of this task that was cut short, if any.
	resumes *Task
}

// Plan changes nothing. The caller must close it.
func (t *Task) Plan(ctx context.Context) (*Plan, error) {
	changes, err := t.Changes(ctx)
	if err != nil {
		return nil, err
	}
	p := &Plan{task: t, blobs: blobReader{store: t.Store}, resumes: t.unfinishedUndo()}
	now, going := disk{}, map[string]bool{}
	// Backwards, so that a folder is judged after all that is in it.
	for _, change := range slices.Backward(changes) {
		step, why := p.stepFor(ctx, change, now)
		if why == "" && step.removesFolder() && !isEmptyBut(step.Path, going) {
			why = NotEmpty
		}
		if why != "" {
			p.Left = append(p.Left, Left{change.Path, why})
		} else if step.Path != "" {
			p.Steps, going[step.Path] = append(p.Steps, step), step.Back.Kind == Absent
		}
	}
	slices.Reverse(p.Steps)
	slices.Reverse(p.Left)
	p.leaveBlocked(now)
	return p, nil
}

// Close ends the git that a plan may have started.
func (p *Plan) Close() { p.blobs.close() }

func (t *Task) unfinishedUndo() *Task {
	for _, other := range t.Tasks() {
		if info, _ := other.Info(); info.Undoes == t.ID && info.Unfinished {
			return other
		}
	}
	return nil
}

// stepFor returns a step, or why there can be none, or neither if the path is already as it was.
func (p *Plan) stepFor(ctx context.Context, change Change, now disk) (Step, Reason) {
	name := string(change.Path)
	step := Step{Path: name, Now: now.at(name), Back: change.Before, To: string(change.From)}
	if step.To != "" {
		switch there := now.at(step.To); {
		case step.Now.sameFile(change.After) && there.Kind == Absent:
			return step, ""
		case there.sameFile(change.After):
			return Step{}, ""
		}
		return step, Since
	}
	step.Now, _ = p.task.examine(name, step.Now, p.task.TargetBytes)
	isHalfDone := p.resumes != nil && (step.Now.Kind == Absent || step.Now.sameContent(step.Back))
	git := gitFolderOf(name)
	switch {
	case step.Now.same(step.Back):
		return Step{}, ""
	case change.Why != "":
		return step, change.Why
	case !step.Now.same(change.After) && !isHalfDone:
		return step, Since
	case git != "" && step.Now.Kind == Absent && now.at(git).Kind != Absent && p.resumes == nil:
		return step, Since
	case step.Now.sameContent(step.Back):
		return step, ""
	case step.Now.Unsaved != "":
		return step, step.Now.Unsaved // The undo could not be undone.
	case step.Back.hasContent():
		_, why := p.Content(ctx, step)
		return step, why
	}
	return step, step.Back.Unsaved
}

// leaveBlocked drops the steps that would have to go through a file or a link which stays.
func (p *Plan) leaveBlocked(now disk) {
	becomesFolder := map[string]bool{}
	for _, step := range p.Steps {
		becomesFolder[step.Path] = step.Back.Kind == Folder
	}
	p.Steps = slices.DeleteFunc(p.Steps, func(step Step) bool {
		target := step.Path
		if step.To != "" {
			target = step.To
		}
		for dir := parent(target); !now.isFolder(dir); dir = parent(dir) {
			if now.at(dir).Kind != Absent && !becomesFolder[dir] {
				p.Left = append(p.Left, Left{Path(step.Path), Since})
				return true
			}
		}
		return false
	})
}

// Content returns what a step would put back, or why it cannot. It is always
// checked against its ID. A secret has no copy, but the person's own repository may hold it.
func (p *Plan) Content(ctx context.Context, step Step) ([]byte, Reason) {
	id, why := step.Back.ID, step.Back.Unsaved
	var content []byte
	var err error
	switch {
	case id == "":
		return nil, why
	case why != "":
		content, err = git.Blob(ctx, disk{}.nearestFolder(step.Path), id)
	default:
		why = Damaged
		if content, err = os.ReadFile(p.task.file("copies", id)); errors.Is(err, os.ErrNotExist) {
			content, err = p.blobs.read(id)
		}
	}
	if err != nil || blobID(content) != id {
		return nil, why
	}
	return content, ""
}

// Present returns what a step would replace.
func (step Step) Present() ([]byte, error) { return contentOf(step.Path, step.Now) }
