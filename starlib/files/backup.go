package files

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/internal/atomicfile"
	"github.com/focus-guard/focus-guard/internal/regularfile"
	"github.com/focus-guard/focus-guard/starlib"
	"github.com/focus-guard/focus-guard/starlib/internal/aidir"
)

// A copy is named PATH.fg1-ID.bak. The 1 is the format's version and ID the
// time in microseconds, in base 36. No file named otherwise is ever pruned.
const (
	backupDir    = "backup"
	backupInfix  = ".fg1-"
	backupSuffix = ".bak"
)

type backupCopy struct {
	source string // relative to the workspace
	micros int64
}

func (c backupCopy) id() string   { return strconv.FormatInt(c.micros, 36) }
func (c backupCopy) name() string { return c.source + backupInfix + c.id() + backupSuffix }

func parseBackupName(name string) (backupCopy, bool) {
	at := strings.LastIndex(name, backupInfix)
	if at <= 0 {
		return backupCopy{}, false
	}
	micros, err := strconv.ParseInt(strings.TrimSuffix(name[at+len(backupInfix):], backupSuffix), 36, 64)
	parsed := backupCopy{source: name[:at], micros: micros}
	return parsed, err == nil && parsed.name() == name
}

// listCopies returns the copies, newest first. It follows no link.
func listCopies(workspace string) (root string, copies []backupCopy) {
	root = filepath.Join(workspace, aidir.Name, backupDir)
	if info, err := os.Lstat(filepath.Dir(root)); err != nil || !info.IsDir() {
		return root, nil
	}
	// An unreadable folder only hides its own copies.
	_ = filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && name != root && entry.Type().IsRegular() {
			if found, ok := parseBackupName(filepath.ToSlash(name[len(root)+1:])); ok {
				copies = append(copies, found)
			}
		}
		return nil
	})
	slices.SortFunc(copies, func(a, b backupCopy) int { return cmp.Compare(b.micros, a.micros) })
	return root, copies
}

func backup(w *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
	var paths starlib.Strings
	var keep int
	if err := unpack("paths", &paths, "keep", &keep); err != nil {
		return nil, err
	}
	return w.AttemptUnlocked("backup "+strings.Join(paths, "\x00"), func() error {
		dir, err := aidir.Prepare(w.Storage(), backupDir+"/")
		if err != nil {
			return err
		}
		release, err := aidir.Lock(dir)
		if err != nil {
			return err
		}
		defer release()
		root, copies := listCopies(w.Storage())
		for _, name := range paths {
			made := backupCopy{micros: w.Now.UnixMicro()}
			if len(copies) > 0 {
				made.micros = max(made.micros, copies[0].micros+1)
			}
			var inside bool
			if made.source, inside = below(name, w.Workspace); !inside || resolve(name, true) != name {
				err = errors.Join(err, fmt.Errorf("%s is outside the workspace or behind a link", name))
			} else if failure := copyBelow(name, dir, backupDir+"/"+made.name()); failure != nil {
				err = errors.Join(err, failure)
			} else {
				copies = slices.Insert(copies, 0, made)
			}
		}
		return errors.Join(err, prune(root, copies[min(max(keep, 0), len(copies)):]))
	})
}

// copyBelow copies source to a slash-separated name below root, through no link.
func copyBelow(source, root, name string) error {
	file, info, err := regularfile.Open(source)
	if err != nil {
		return err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, info.Size()))
	if err != nil {
		return err
	}
	dir, err := aidir.MakeDir(root, path.Dir(name))
	if err != nil {
		return err
	}
	target := filepath.Join(dir, path.Base(name))
	if err := aidir.CheckPlain(target); err != nil {
		return err
	}
	return atomicfile.Write(target, data, aidir.ModeOf(target, info.Mode().Perm()))
}

func prune(root string, copies []backupCopy) error {
	for _, old := range copies {
		name := filepath.Join(root, filepath.FromSlash(old.name()))
		if err := os.Remove(name); err != nil {
			return err
		}
		for dir := filepath.Dir(name); dir != root && os.Remove(dir) == nil; {
			dir = filepath.Dir(dir)
		}
	}
	return nil
}

func backups(w *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
	_, copies := listCopies(w.Storage())
	values := make([]starlark.Value, len(copies))
	for i, found := range copies {
		values[i] = starlib.Struct(starlark.StringDict{
			"id":   starlark.String(found.id()),
			"path": starlark.String(found.source),
			"time": starlark.MakeInt64(found.micros / 1000),
		})
	}
	return starlark.NewList(values), unpack()
}

func restore(w *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
	var id string
	if err := unpack("id", &id); err != nil {
		return nil, err
	}
	return w.Attempt(func() error {
		root, copies := listCopies(w.Storage())
		at := slices.IndexFunc(copies, func(c backupCopy) bool { return c.id() == id })
		if at < 0 {
			return fmt.Errorf("there is no backup %s", id)
		}
		return copyBelow(filepath.Join(root, filepath.FromSlash(copies[at].name())), w.Workspace, copies[at].source)
	})
}
