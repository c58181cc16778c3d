package checkpoint

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/focus-guard/focus-guard/internal/git/rewind"
)

// Selection says what of a task to take back. The zero value is all of it.
type Selection struct {
	// To keeps steps 1 to To.
	To int
	// Paths narrows it to these and what they hold, and git to their entries in the index.
	// A change that is Unsure is taken only so.
	Paths     []string
	FilesOnly bool
	// Redo takes back the task's last undo instead.
	Redo bool
}

// NoStepError is for a step that the task does not have.
type NoStepError struct{ Asked, Steps int }

func (e *NoStepError) Error() string { return fmt.Sprintf("no step %d of %d", e.Asked, e.Steps) }

// NoPathError is for a path that the task did not change.
type NoPathError struct{ Path string }

func (e *NoPathError) Error() string { return "the task did not change " + e.Path }

// ErrNothingToRedo says that no undo of the task stands.
var ErrNothingToRedo = errors.New("nothing to redo")

// Edit puts one path back.
type Edit struct {
	Path string
	// Now is what is there, and Back what will be.
	Now, Back Entry
	// To is set instead of Back where the edit is a move.
	To string
	// Merged says that Back keeps lines that someone else has changed since.
	Merged bool

	merged []byte
	// takes are the places, in the task's log, of the changes that it takes back.
	takes []int
}

// Key tells an edit from any that does something else.
func (e Edit) Key() string { return keyOf(e.Path + "\x00" + e.Now.ID + e.Back.ID + e.To) }

// Kept is a version of a file that the plan passes over: it appeared while a program
// ran, and a later step threw it away. It looks like that program's work, but may be the person's.
type Kept struct {
	Path Path
	// Step is the step after which the file was so.
	Step int

	// isOfOldFile is false of one that the task made, and so most likely a program's output.
	isOfOldFile bool
}

// Plan is what an undo or a redo would do at this moment.
type Plan struct {
	Edits []Edit
	Left  []Left
	Kept  []Kept
	// Git is nil if git is left alone.
	Git *rewind.Rewind
	// Resumes says that an earlier try was cut short.
	Resumes bool

	log   *log
	vault *vault
	ctx   context.Context
	disk  disk
	// record is the line for the task's log, as far as it is known before the edits are chosen.
	record reversal
	// tried holds what an earlier try was to leave at each path, and triedChanges what it was to take back.
	tried        map[Path]Entry
	triedChanges map[int]bool
	// revived are the paths that go back only as far as a version which may be the person's.
	revived map[Path]Reason
}

// Plan changes nothing. The caller must close it.
func (t *Task) Plan(ctx context.Context, what Selection) (*Plan, error) {
	h := t.History()
	p := &Plan{log: h.log, vault: t.openVault(), ctx: ctx, disk: disk{}, tried: map[Path]Entry{}}
	if last := h.log.unfinished; last != nil {
		p.Resumes, p.triedChanges = true, map[int]bool{}
		for i := 0; last.Undo != nil && i < len(last.Undo.Changes); i++ {
			p.triedChanges[last.Undo.Changes[i]] = true
		}
		for _, try := range []*reversal{last.Undo, last.Redo} {
			for i := 0; try != nil && (try == last.Redo) == what.Redo && i < len(try.Edits); i++ {
				p.tried[try.Edits[i].Path] = try.Edits[i].After
			}
		}
	}
	choose := p.chooseUndo
	if what.Redo {
		choose = p.chooseRedo
	}
	changes, git, err := choose(h, what)
	if err == nil && !what.FilesOnly {
		err = busy(t.workspace, git)
	}
	if err == nil {
		err = p.planWithGit(changes, git, what)
	}
	if err != nil {
		p.Close()
		return nil, err
	}
	if !what.Redo {
		p.listApart(h, what)
	}
	return p, nil
}

// Close lets go of the store's files.
func (p *Plan) Close() { p.vault.close() }

func (p *Plan) chooseUndo(h *History, what Selection) (changes []*heard, git []rewind.Change, err error) {
	if what.To < 0 || what.To > len(h.Steps) {
		return nil, nil, &NoStepError{what.To, len(h.Steps)}
	}
	after := int64(0)
	if what.To > 0 {
		after = h.Steps[what.To-1].step.at
	}
	undone, undoneGit := h.log.undone()
	paths, isKnown := setOf(what.Paths), pathSet{}
	for _, c := range h.log.changes {
		// Half of a move would leave the file twice, or not at all.
		if from := string(c.source()); from != "" && (paths.hold(from) || paths.hold(string(c.Path))) {
			paths[from], paths[string(c.Path)] = true, true
		}
	}
	for _, c := range h.log.changes {
		isAsked := paths.hold(string(c.Path))
		if c.why != "" && !(c.why == Unsure && isAsked) || len(paths) > 0 && !isAsked || c.isNoise() {
			continue
		}
		for name := string(c.Path); isAsked && !isKnown[name]; name = parent(name) {
			isKnown[name] = true
		}
		if c.step.at > after && !undone[c.place] {
			changes = append(changes, c)
		}
	}
	for _, name := range what.Paths {
		if !isKnown[name] {
			return nil, nil, &NoPathError{name}
		}
	}
	for _, s := range h.Steps[what.To:] {
		switch {
		case what.FilesOnly || undoneGit[s.step.at] || len(s.Git) == 0:
		case len(paths) == 0:
			git, p.record.Steps = append(git, s.Git...), append(p.record.Steps, s.step.at)
		default:
			for _, change := range s.Git {
				git = append(git, change.Staging(paths.hold))
			}
		}
	}
	changes = p.withoutThrownAway(changes)
	if len(paths) > 0 {
		return changes, git, nil
	}
	if what.To == 0 {
		p.record.Through = h.latest()
	}
	p.Kept = h.passedOver(changes)
	return changes, git, nil
}

func (p *Plan) chooseRedo(h *History, what Selection) (changes []*heard, git []rewind.Change, err error) {
	undo := h.log.lastUndo()
	if undo == nil {
		return nil, nil, ErrNothingToRedo
	}
	for _, edit := range undo.Edits {
		changes = append(changes, &heard{Change: edit})
	}
	if what.FilesOnly {
		return changes, nil, nil
	}
	return changes, undo.Git, nil
}

func (h *History) passedOver(changes []*heard) (kept []Kept) {
	numbers, last := map[*step]int{}, map[Path]*heard{}
	for _, s := range h.Steps {
		numbers[s.step] = s.Number
	}
	first := map[Path]Entry{}
	for _, c := range changes {
		before := last[c.Path]
		if before == nil {
			first[c.Path] = c.Before
		} else if !before.isNamed && !c.Ignored && before.After.Kind == File && c.After.same(first[c.Path]) {
			kept = append(kept, Kept{c.Path, numbers[before.step], c.After.Kind == File})
		}
		last[c.Path] = c
	}
	return kept
}

func (p *Plan) planFiles(changes []*heard) error {
	byPath := map[Path][]*heard{}
	for _, c := range changes {
		byPath[c.Path] = append(byPath[c.Path], c)
	}
	var wishes []wish
	for i, name := range slices.Sorted(maps.Keys(byPath)) {
		p.log.report(i, len(byPath))
		wish, err := p.reverse(string(name), byPath[name])
		if err != nil {
			return err
		}
		wishes = append(wishes, wish)
	}
	p.spareMoved(wishes, byPath)
	p.settle(pairMoves(wishes))
	return nil
}

// listApart adds what is not the task's, unless the plan takes it or already speaks of it.
func (p *Plan) listApart(h *History, what Selection) {
	isListed := map[Path]bool{}
	for _, left := range p.Left {
		isListed[left.Path] = true
	}
	for _, left := range leftOf(p.revived) {
		if !isListed[left.Path] {
			p.Left = append(p.Left, left)
		}
	}
	for _, edit := range p.Edits {
		isListed[Path(edit.Path)] = true
	}
	for _, left := range h.Apart {
		if len(what.Paths) == 0 && !isListed[left.Path] {
			p.Left = append(p.Left, left)
		}
	}
}

// Texts returns what an edit replaces and what it puts back. It is not ok if either is no text.
func (p *Plan) Texts(edit Edit) (now, back []byte, ok bool) {
	back, ok = edit.merged, isText(edit.merged)
	if !edit.Merged {
		back, ok = Reader{p.vault}.text(edit.Back)
	}
	if edit.To != "" || edit.Now.Unsaved != "" || !ok {
		return nil, nil, false
	}
	now, err := contentOf(edit.Path, edit.Now)
	return now, back, err == nil && isText(now)
}
