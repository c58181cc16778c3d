package checkpoint

import (
	"io"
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
		// What that try took back stays so. What it left must still be given its reason.
		w.Back = aim
		changes = slices.DeleteFunc(slices.Clone(changes), func(c *heard) bool {
			wasTaken := c.step == nil || p.triedChanges[c.place]
			if wasTaken {
				w.takes = append(w.takes, c.place)
			}
			return wasTaken
		})
	} else if last := changes[len(changes)-1]; p.Resumes && w.Now.Kind == Absent &&
		last.After.Kind != last.Before.Kind {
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
	base, errBase := p.vault.content(after.ID)
	theirs, errTheirs := p.vault.content(before.ID)
	ours, err := edit.merged, error(nil)
	switch {
	case errBase != nil || errTheirs != nil || edit.Back.ID == "" || !git.Installed():
		return Since, nil
	case edit.Merged:
	case edit.Back.ID == edit.Now.ID:
		ours, err = contentOf(edit.Path, edit.Now)
	default:
		ours, err = p.vault.content(edit.Back.ID)
	}
	if err != nil || slices.ContainsFunc([][]byte{base, ours, theirs}, isBinary) {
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
