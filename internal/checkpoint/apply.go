package checkpoint

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/focus-guard/focus-guard/internal/filemeta"
)

// stagingName is a file's name while it is written.
const stagingName = ".fg-undo.tmp"

// apply goes in an order in which every kind of path can become every other.
func (p *Plan) apply() Undone {
	done := Undone{Left: p.Left, Git: p.Git}
	begun, failed := map[string]bool{}, map[string]bool{}
	each := func(backwards bool, applies func(Edit) bool, act func(Edit) error) {
		order := slices.All(p.Edits)
		if backwards {
			order = slices.Backward(p.Edits)
		}
		for _, edit := range order {
			if failed[edit.Path] || !applies(edit) {
				continue
			}
			begun[edit.Path] = true
			p.log.report(len(begun), len(p.Edits))
			if err := inWritableFolder(edit, act); err != nil {
				failed[edit.Path], done.Failures = true, append(done.Failures, err)
			}
		}
	}
	each(true, Edit.removesFile, removeUnchanged)
	each(false, func(e Edit) bool { return e.Back.Kind == Folder && e.Now.Kind != Folder }, makeFolder)
	each(false, func(e Edit) bool { return e.To != "" }, moveBack)
	each(true, Edit.removesFolder, removeFolder)
	each(false, func(e Edit) bool { return e.Back.hasContent() }, p.putBack)
	each(true, func(e Edit) bool { return e.Back.Kind == Folder }, restoreMode)
	done.Edits = slices.DeleteFunc(slices.Clone(p.Edits), func(edit Edit) bool { return failed[edit.Path] })
	return done
}

func (edit Edit) removesFile() bool {
	return edit.To == "" && edit.Now.hasContent() && !edit.Back.hasContent()
}

func (edit Edit) removesFolder() bool {
	return edit.To == "" && edit.Now.Kind == Folder && edit.Back.Kind != Folder
}

// inWritableFolder opens a read-only folder for as long as the edit takes.
func inWritableFolder(edit Edit, act func(Edit) error) error {
	err := act(edit)
	dir := parent(edit.Path)
	mode := lstat(dir).Mode
	if errors.Is(err, fs.ErrPermission) && mode&0o200 == 0 && os.Chmod(dir, mode|0o200) == nil {
		return errors.Join(act(edit), os.Chmod(dir, mode))
	}
	return err
}

// checkUnchanged looks once more, just before a file is replaced.
func checkUnchanged(edit Edit) error {
	now := lstat(edit.Path)
	if now.Kind == Absent || now.sameFile(edit.Now) {
		return nil
	}
	return fmt.Errorf("%s changed during the undo, and was left", edit.Path)
}

func removeUnchanged(edit Edit) error {
	if err := checkUnchanged(edit); err != nil {
		return err
	}
	return ignoreMissing(os.Remove(edit.Path))
}

// makeParents fails where an earlier edit did, and left a link on the way.
func makeParents(name string) error {
	now := disk{}
	for dir := parent(name); !now.isFolder(dir); dir = parent(dir) {
		if now.at(dir).Kind != Absent {
			return fmt.Errorf("%s is not a folder", dir)
		}
	}
	return os.MkdirAll(parent(name), 0o755)
}

func makeFolder(edit Edit) error {
	err := makeParents(edit.Path)
	if err == nil {
		err = os.Mkdir(edit.Path, edit.Back.Mode.Perm()|0o700)
	}
	if err == nil {
		filemeta.SetOwner(edit.Path, edit.Back.UID, edit.Back.GID)
	}
	return err
}

func removeFolder(edit Edit) error {
	os.Remove(join(edit.Path, stagingName))
	return os.Remove(edit.Path)
}

func restoreMode(edit Edit) error { return os.Chmod(edit.Path, edit.Back.Mode) }

func moveBack(edit Edit) error {
	if err := makeParents(edit.To); err != nil {
		return err
	}
	return os.Rename(edit.Path, edit.To)
}

func (p *Plan) putBack(edit Edit) error {
	if err := errors.Join(makeParents(edit.Path), checkUnchanged(edit)); err != nil {
		return err
	}
	if edit.Now.sameContent(edit.Back) {
		return os.Chmod(edit.Path, edit.Back.Mode)
	}
	// Staged in the store, a kill leaves nothing among the person's files. That
	// cannot be done from another disk, nor for a secret, nor on Windows, where
	// the file would bring the store's access rights along.
	if os.PathSeparator == '/' && !p.log.HasSecretName(edit.Path) && p.stage(p.log.path(stagingName), edit) == nil {
		return nil
	}
	return p.stage(join(parent(edit.Path), stagingName), edit)
}

// stage writes an edit's file under a temporary name, and moves it into place.
func (p *Plan) stage(temporary string, edit Edit) error {
	os.Remove(temporary)
	err := p.write(temporary, edit.Back)
	if err == nil {
		filemeta.SetOwner(temporary, edit.Back.UID, edit.Back.GID)
	}
	if err == nil && edit.Back.Kind == File {
		err = os.Chmod(temporary, edit.Back.Mode)
	}
	if err == nil {
		err = os.Rename(temporary, edit.Path)
	}
	if err != nil {
		os.Remove(temporary)
	} else if edit.Back.ID == "" {
		os.Remove(p.log.keptAs(edit.Back))
	}
	return err
}

func (p *Plan) write(name string, e Entry) error {
	if e.ID == "" {
		return os.Link(p.log.keptAs(e), name)
	}
	if e.Kind == Link {
		var target bytes.Buffer
		if err := p.vault.copyTo(&target, e.ID); err != nil {
			return err
		}
		return os.Symlink(target.String(), name)
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(p.vault.copyTo(file, e.ID), file.Close())
}
