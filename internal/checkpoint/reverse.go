package checkpoint

import (
	"cmp"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/focus-guard/focus-guard/internal/git"
)

// wish is how far back one path can go, as judged by its own changes alone.
type wish struct {
	Edit
	// why is set if some of them, or all, cannot be taken back.
	why Reason
}

// reverse takes a path's changes back, the last first, for as long as it can.
func (p *Plan) reverse(name string, changes []*heard) (w wish, err error) {
	w.Path, w.Now = name, p.present(name)
	w.Back = w.Now
	if aim, wasTried := p.tried[Path(name)]; wasTried && w.Now.sameContent(aim) {
		w.Back = aim
		w.takes = places(changes)
		return w, nil
	} else if last := changes[len(changes)-1]; p.Resumes && w.Now.Kind == Absent && last.After.Kind != last.Before.Kind {
		w.Back = last.After // One kind of path was giving way to another.
	}
	for len(changes) > 0 && w.why == "" && err == nil {
		// A run is the last changes that follow on one another.
		start := len(changes) - 1
		for start > 0 && changes[start-1].After.same(changes[start].Before) {
			start--
		}
		if w.why, err = p.reverseRun(&w.Edit, changes[start:]); w.why == "" {
			w.takes, changes = append(w.takes, places(changes[start:])...), changes[:start]
		}
	}
	return w, err
}

func places(changes []*heard) (all []int) {
	for _, c := range changes {
		all = append(all, c.place)
	}
	return all
}

// present reads a file to name its content, unless it is too large to be saved.
func (p *Plan) present(name string) Entry {
	e := p.disk.at(name)
	if e.hasContent() && e.Size > max(p.log.TargetBytes, p.log.FileBytes) {
		e.Unsaved = Large
	} else if e.hasContent() {
		var err error
		if e.ID, err = p.vault.identify(p.ctx, name, e); err != nil {
			e.ID, e.Unsaved = "", Unreadable
		}
	}
	return e
}

// reverseRun moves edit.Back to before a run, or says why it cannot.
func (p *Plan) reverseRun(edit *Edit, run []*heard) (Reason, error) {
	first, at := run[0], edit.Back
	before, after := first.Before, run[len(run)-1].After
	if at.same(before) || before.same(after) && !slices.ContainsFunc(run, isAt(at)) {
		return "", nil
	}
	if slices.ContainsFunc(run, isAt(at)) {
		if slices.ContainsFunc(run, (*heard).isOnlyCopy) && at.hasContent() {
			return OnlyCopy, nil
		}
		edit.Back, edit.Merged = before, false
		return "", nil
	}
	if at.Kind != File || before.Kind != File || after.Kind != File {
		return Since, nil
	}
	if at.Mode == after.Mode {
		edit.Back.Mode = before.Mode
	}
	if before.sameContent(after) || at.sameContent(before) {
		return "", nil
	} else if at.sameContent(after) {
		before.Mode = edit.Back.Mode
		edit.Back, edit.Merged = before, false
		return "", nil
	}
	why, err := p.merge(edit, after, before)
	if why != "" {
		edit.Back.Mode = at.Mode
	}
	return why, err
}

func isAt(state Entry) func(*heard) bool { return func(c *heard) bool { return c.After.same(state) } }

// isOnlyCopy is true of an older file that came here from where no scan saw it go.
func (c *heard) isOnlyCopy() bool {
	return c.step != nil && c.Born != 0 && c.Born < c.step.From && c.After.hasContent()
}

// merge takes out of edit.Back the lines that lead from before to after.
func (p *Plan) merge(edit *Edit, after, before Entry) (Reason, error) {
	base, okBase := Reader{p.vault}.text(after)
	theirs, okTheirs := Reader{p.vault}.text(before)
	ours, err := edit.merged, error(nil)
	switch {
	case !okBase || !okTheirs || edit.Back.ID == "" || !git.Installed():
		return Since, nil
	case edit.Merged:
	case edit.Back.ID == edit.Now.ID:
		ours, err = contentOf(edit.Path, edit.Now)
	default:
		ours, err = p.vault.content(edit.Back.ID)
	}
	if err != nil || !isText(ours) {
		return Since, nil
	}
	merged, isClean, err := git.Merge(p.ctx, base, ours, theirs)
	if err != nil || !isClean {
		return Overlap, err
	}
	edit.merged, edit.Merged, edit.Back.Size = merged, true, int64(len(merged))
	edit.Back.ID, err = p.vault.identifyBytes(merged)
	return "", err
}

func contentOf(name string, e Entry) ([]byte, error) {
	if e.Kind == Link {
		target, err := os.Readlink(name)
		return []byte(target), err
	} else if e.Kind != File {
		return nil, nil
	}
	file, err := openFile(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content := make([]byte, e.Size)
	_, err = io.ReadFull(file, content)
	return content, err
}

// pairMoves finds what has no copy but was only moved, and can be moved back.
func pairMoves(wishes []wish) []wish {
	type identity struct {
		kind           Kind
		inode          uint64
		size, modified int64
	}
	identityOf := func(e Entry) identity {
		if e.Kind == Folder {
			return identity{kind: Folder, inode: e.Inode}
		}
		return identity{e.Kind, e.Inode, e.Size, e.Modified}
	}
	gone := map[identity]wish{}
	for _, w := range wishes {
		if w.Now.Kind == Absent && w.Back.Unsaved != "" && (w.Back.hasContent() || w.Back.Inode != 0) {
			gone[identityOf(w.Back)] = w
		}
	}
	var moves []wish
	for _, w := range wishes {
		from, found := gone[identityOf(w.Now)]
		// A new folder may have been given a deleted one's inode.
		if found && w.Back.Kind == Absent && (w.Now.Kind != Folder || born(w.Path) != 0 && born(w.Path) <= from.Back.Changed) {
			w.Now.ID, w.Now.Unsaved = "", from.Back.Unsaved
			moves = append(moves, wish{Edit: Edit{Path: w.Path, Now: w.Now, To: from.Path}})
			delete(gone, identityOf(w.Now))
		}
	}
	wishes = slices.DeleteFunc(wishes, func(w wish) bool {
		at := slices.IndexFunc(moves, func(move wish) bool { return within(w.Path, move.Path) || within(w.Path, move.To) })
		if at >= 0 {
			moves[at].takes = append(moves[at].takes, w.takes...)
		}
		return at >= 0
	})
	wishes = append(wishes, moves...)
	slices.SortFunc(wishes, func(a, b wish) int { return cmp.Compare(a.Path, b.Path) })
	return wishes
}

// settle turns wishes into edits, now that each can be seen beside the others.
func (p *Plan) settle(wishes []wish) {
	going, repositories := map[string]bool{}, pathSet{}
	for _, w := range wishes {
		if isGitFolder(w.Path) && w.removesFolder() {
			repositories[w.Path] = true
		}
	}
	// A repository may have gained commits, and is of no use in part.
	wishes = slices.DeleteFunc(wishes, func(w wish) bool { return repositories.hold(parent(w.Path)) })
	// Backwards, so that a folder is judged after all that is in it.
	for _, w := range slices.Backward(wishes) {
		isEdit := w.To != "" || !w.Now.same(w.Back)
		if why := p.obstacle(w.Edit, going); isEdit && why != "" {
			w.why = why
		} else if isEdit {
			p.Edits, going[w.Path] = append(p.Edits, w.Edit), w.Back.Kind == Absent
		} else {
			p.record.Changes = append(p.record.Changes, w.takes...)
		}
		if w.why != "" {
			p.Left = append(p.Left, Left{Path(w.Path), w.why})
		}
	}
	slices.Reverse(p.Edits)
	slices.Reverse(p.Left)
	p.leaveBlocked()
}

func (p *Plan) obstacle(edit Edit, going map[string]bool) Reason {
	repository := gitFolderOf(edit.Path)
	switch {
	case edit.To != "" || edit.Now.sameContent(edit.Back):
	case repository == edit.Path && edit.removesFolder():
		return Repository
	case repository != "" && edit.Now.Kind == Absent && p.disk.at(repository).Kind != Absent && !p.Resumes:
		return Since
	case edit.Now.Unsaved != "":
		return edit.Now.Unsaved // The undo could not be undone.
	case edit.removesFolder() && isLinkedWorktree(edit.Path):
		return Worktree
	case edit.removesFolder() && !isEmptyBut(edit.Path, going):
		return NotEmpty
	case edit.Back.Unsaved != "" && !p.log.isKept(edit.Back):
		return edit.Back.Unsaved
	case edit.Back.ID != "" && !edit.Merged && p.vault.copyTo(io.Discard, edit.Back.ID) != nil:
		return Damaged
	}
	return ""
}

// isEmptyBut reports whether a folder holds nothing but what going says is about to go.
func isEmptyBut(dir string, going map[string]bool) bool {
	children, err := os.ReadDir(dir)
	return err == nil && !slices.ContainsFunc(children, func(child fs.DirEntry) bool {
		return !going[join(dir, child.Name())] && child.Name() != stagingName
	})
}

// leaveBlocked drops the edits that would have to go through a file or a link which stays.
func (p *Plan) leaveBlocked() {
	becomesFolder := map[string]bool{}
	for _, edit := range p.Edits {
		becomesFolder[edit.Path] = edit.Back.Kind == Folder
	}
	p.Edits = slices.DeleteFunc(p.Edits, func(edit Edit) bool {
		for dir := parent(cmp.Or(edit.To, edit.Path)); !p.disk.isFolder(dir); dir = parent(dir) {
			if p.disk.at(dir).Kind != Absent && !becomesFolder[dir] {
				p.Left = append(p.Left, Left{Path(edit.Path), Since})
				return true
			}
		}
		return false
	})
}
