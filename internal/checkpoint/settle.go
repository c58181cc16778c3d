package checkpoint

import (
	"cmp"
	"io"
	"io/fs"
	"os"
	"slices"
)

// spareMoved keeps a file where it was moved to, if it cannot go back where it came from.
func (p *Plan) spareMoved(wishes []wish, changes map[Path][]*heard) {
	byPath := map[Path]*wish{}
	for i := range wishes {
		byPath[Path(wishes[i].Path)] = &wishes[i]
	}
	isStranded := func(c *heard) bool {
		from := c.source()
		if from == "" || !c.After.hasContent() || c.step == nil {
			return false
		} else if source := byPath[from]; source != nil {
			here := byPath[c.Path]
			movesBack := here.Back.Kind == Absent && here.Now.sameFile(source.Back)
			hasNoCopy := source.Back.hasContent() && source.Back.ID == "" && !p.log.isKept(source.Back) && !movesBack
			isTakenBack := slices.ContainsFunc(changes[from], func(d *heard) bool { return d.step == c.step })
			return source.why != "" || hasNoCopy || !isTakenBack
		}
		return p.present(string(from)).ID != c.After.ID
	}
	for isSettled := false; !isSettled; {
		isSettled = true
		p.traceRewritten(byPath, changes)
		for name, w := range byPath {
			if w.why != OnlyCopy && len(w.takes) > 0 && slices.ContainsFunc(changes[name], isStranded) {
				w.Edit, w.why, isSettled = Edit{Path: w.Path, Now: w.Now, Back: w.Now}, OnlyCopy, false
			}
		}
	}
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
		if found && w.Back.Kind == Absent &&
			(w.Now.Kind != Folder || born(w.Path) != 0 && born(w.Path) <= from.Back.Changed) {
			w.Now.ID, w.Now.Unsaved = "", from.Back.Unsaved
			moves = append(moves, wish{Edit: Edit{Path: w.Path, Now: w.Now, To: from.Path}})
			delete(gone, identityOf(w.Now))
		}
	}
	wishes = slices.DeleteFunc(wishes, func(w wish) bool {
		at := slices.IndexFunc(moves, func(move wish) bool {
			return within(w.Path, move.Path) || within(w.Path, move.To)
		})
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
	// Hooks and info are what people write there. A stale lock or ref would harm a repository that lives on.
	isGitsState := repository != "" && !within(edit.Path, repository+"/hooks") && !within(edit.Path, repository+"/info")
	switch {
	case edit.To != "" || edit.Now.sameContent(edit.Back):
	case repository == edit.Path && edit.removesFolder():
		return Repository
	case isGitsState && edit.Now.Kind == Absent && p.disk.at(repository).Kind != Absent && !p.Resumes:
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
