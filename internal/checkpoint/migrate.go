package checkpoint

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/cespare/xxhash/v2"

	"github.com/focus-guard/focus-guard/internal/git"
	"github.com/focus-guard/focus-guard/internal/regularfile"
)

// oldFormat is that of 0.2.0, which kept one list of changes for each task, and contents in a git directory.
const oldFormat = "v1"

// oldTask is a task's folder in such a store.
type oldTask struct {
	*Store
	ctx        context.Context
	store, dir string
	vault      *vault
	// seenSince returns each path as it was before this version first saw it change.
	seenSince func() map[string]Entry
}

func (s *Store) oldStore() string {
	return filepath.Join(filepath.Dir(s.dir), oldFormat+"-"+keyOf(s.workspace))
}

func (s *Store) oldTaskIDs() []string { return namesIn(filepath.Join(s.oldStore(), "tasks")) }

// Migrate makes a task of one step out of each of the workspace's old tasks. The
// old store stays until it is tidied away, so one that fails is tried again next time.
func (s *Store) Migrate() {
	old, since := s.oldStore(), s.taskIDs()
	seenSince := sync.OnceValue(func() map[string]Entry { return s.firstStates(since) })
	for _, id := range s.oldTaskIDs() {
		dir := filepath.Join(old, "tasks", id)
		task, err := s.Task(id)
		if err != nil || lstat(filepath.Join(dir, "migrated")).Kind != Absent {
			continue
		}
		if (oldTask{s, context.Background(), old, dir, s.openVault(), seenSince}).become(task) == nil {
			_ = regularfile.Append(filepath.Join(dir, "migrated"), nil) // Without the note it is done again.
		}
	}
}

func (s *Store) firstStates(ids []string) map[string]Entry {
	states := map[string]Entry{}
	for _, task := range s.Tasks() {
		if slices.Contains(ids, task.ID) {
			for _, c := range slices.Backward(task.read().changes) {
				states[string(c.Path)] = c.Before
			}
		}
	}
	return states
}

func (o oldTask) file(names ...string) string { return filepath.Join(o.dir, filepath.Join(names...)) }

type oldChange struct {
	Change
	Why Reason `json:"why"`
}

func (o oldTask) become(task *Task) error {
	var info Info
	if err := readJSON(o.file("task"), &info); err != nil {
		return err
	}
	release, err := o.lock(o.ctx)
	if err != nil {
		return err
	}
	defer release()
	defer o.vault.close()
	at := info.Started.UnixNano()
	ours := news{Hearers: []hearer{{Task: task.ID, Step: at, Names: true}}}
	var others news
	for _, c := range o.changes() {
		if c.Why != "" {
			others.Changes = append(others.Changes, Change{Path: c.Path})
			continue
		}
		if c.From != "" {
			c.After.ID, c.After.Unsaved, c.After.Changed = "", Large, born(string(c.Path))
			ours.Changes = append(ours.Changes, Change{Path: c.From, Before: c.After})
		}
		c.Before, c.After = o.carried(string(c.Path), c.Before, true), o.carried(string(c.Path), c.After, false)
		ours.Changes = append(ours.Changes, c.Change)
	}
	if err := o.vault.flush(); err != nil {
		return err
	}
	os.RemoveAll(task.file())
	_, err = task.start(info)
	return errors.Join(err,
		task.note(record{Step: at, Begin: &beginning{Title: info.Prompt}}),
		task.note(record{Step: at, End: &ending{At: at}}),
		appendLine(task.file("changes"), ours), appendLine(task.file("changes"), others))
}

// carried saves the content of an old entry, whose ID is git's, from wherever it can be had.
func (o oldTask) carried(name string, e Entry, isNeeded bool) Entry {
	if e.Unsaved == "ignored" {
		e.Unsaved = Regenerable
	}
	id := e.ID
	if id == "" {
		return e
	}
	for _, source := range []func() ([]byte, error){
		func() ([]byte, error) { return os.ReadFile(o.file("copies", id)) },
		func() ([]byte, error) { return contentOf(name, lstat(name)) },
		func() ([]byte, error) {
			content, err := git.Output(o.ctx, git.Private(o.ctx, filepath.Join(o.store, "git"), "cat-file", "blob", id))
			return []byte(content), err
		},
		func() ([]byte, error) { return o.fromLaterTask(id) },
		func() ([]byte, error) { return o.vault.content(o.seenSince()[name].ID) },
		// A secret had no copy, but the person's repository may hold it.
		func() ([]byte, error) { return git.Blob(o.ctx, o.workspace, id) },
	} {
		if content, err := source(); err == nil && git.IsBlob(id, content) {
			if e.ID, err = o.vault.saveBytes(content); err == nil {
				e.Unsaved = ""
				return e
			}
		}
	}
	if e.ID = ""; isNeeded && e.Unsaved == "" {
		e.Unsaved = Damaged
	}
	return e
}

func (o oldTask) fromLaterTask(id string) ([]byte, error) {
	entries, _ := os.ReadDir(filepath.Dir(o.dir))
	for _, entry := range entries {
		if content, err := os.ReadFile(filepath.Join(filepath.Dir(o.dir), entry.Name(), "copies", id)); err == nil {
			return content, nil
		}
	}
	return nil, fs.ErrNotExist
}

// oldMark is the start of a call, if it has a reach, or else its end.
type oldMark struct {
	At    int64
	Reach string
	Paths []Path
}

// changes adds to the task's list what its calls did after that was written, as when no closing came.
func (o oldTask) changes() []oldChange {
	var list struct {
		Marks   int
		Changes []oldChange
	}
	marks := readLines[oldMark](o.file("calls"))
	if readJSON(o.file("changes"), &list) == nil && list.Marks == len(marks) {
		return list.Changes
	}
	isListed := map[Path]bool{}
	for _, c := range list.Changes {
		isListed[c.Path] = true
	}
	for name, before := range o.statesBefore() {
		now := lstat(name)
		if isListed[Path(name)] || before.Kind == now.Kind && (now.Kind == Folder || before.sameStamp(now)) {
			continue
		}
		c := oldChange{Change: Change{Path: Path(name), Before: before, After: now}}
		if now.Kind != Absent && !wasDuringACall(marks, name, now.Changed) {
			c.Why = ByOthers
		}
		list.Changes = append(list.Changes, c)
	}
	return list.Changes
}

func wasDuringACall(marks []oldMark, name string, at int64) bool {
	for i, m := range marks {
		isLast := i == len(marks)-1
		if m.Reach != "" && m.At <= at && (isLast && withinAny(name, m.Paths) || !isLast && at < marks[i+1].At) {
			return true
		}
	}
	return false
}

// statesBefore joins the task's checkpoints, the paths that have appeared in their folders, and its saved files.
func (o oldTask) statesBefore() map[string]Entry {
	states := map[string]Entry{}
	entries, _ := os.ReadDir(o.dir)
	for _, entry := range entries {
		var outcome struct{ Root Path }
		if key, isRoot := strings.CutPrefix(entry.Name(), "root-"); isRoot &&
			readJSON(o.file(entry.Name()), &outcome) == nil {
			o.readCatalog(o.file("files-"+key), string(outcome.Root), states)
		}
	}
	for _, line := range readLines[struct {
		Path Path
		Entry
		Doubt bool
	}](o.file("saved")) {
		if !line.Doubt {
			states[string(line.Path)] = line.Entry
		}
	}
	return states
}

func (o oldTask) readCatalog(file, root string, states map[string]Entry) {
	data, _ := os.ReadFile(file)
	end := len(data) - 8
	if end < 0 || binary.BigEndian.Uint64(data[end:]) != xxhash.Sum64(data[:end]) {
		return
	}
	_, body, _ := bytes.Cut(data[:end], []byte("\n"))
	for f := fields(body); f != ""; {
		e := Entry{
			Kind: Kind(f.number()), Mode: fs.FileMode(f.number()), UID: uint32(f.number()), GID: uint32(f.number()),
			Size: int64(f.number()), Modified: int64(f.number()), Changed: int64(f.number()), Inode: f.number(),
		}
		name, id, why := f.number(), f.number(), f.number()
		e.ID, e.Unsaved = string(f[name:name+id]), Reason(f[name+id:name+id+why])
		states[join(root, string(f[:name]))], f = e, f[name+id+why:]
	}
	// What cannot be read is left alone.
	_ = filepath.WalkDir(root, func(name string, child fs.DirEntry, err error) error {
		name = filepath.ToSlash(name)
		rest, _ := below(name, root)
		isLeftOut := states[name].Unsaved != "" || isGitFolder(name) || o.isRegenerable(name) ||
			slices.Contains(o.Skip, rest)
		if err == nil && child.IsDir() && isLeftOut {
			return fs.SkipDir
		} else if _, isKnown := states[name]; !isKnown && rest != "" {
			states[name] = Entry{}
		}
		return nil
	})
}
