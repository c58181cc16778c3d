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

	"github.com/cespare/xxhash/v2"
	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/internal/atomicfile"
	"github.com/focus-guard/focus-guard/internal/checkpoint"
	"github.com/focus-guard/focus-guard/internal/filemeta"
	"github.com/focus-guard/focus-guard/internal/regularfile"
	"github.com/focus-guard/focus-guard/starlib"
	"github.com/focus-guard/focus-guard/starlib/internal/aidir"
)

// A copy is named PATH.fg2-ID-MODE-FOLDERS-UID-GID-SUM.bak, in base 36. The 2 is
// the format's version, ID the time in microseconds, FOLDERS the permissions that
// all folders above the file had, and SUM the content's hash. They are in the name
// because a project-wide sed reaches any file's content. Version 1 has only the ID.
// No file named otherwise is ever pruned.
const (
	backupDir    = "backup"
	backupInfix  = ".fg"
	backupSuffix = ".bak"
)

type backupCopy struct {
	source  string // relative to the workspace
	version int

	micros, mode, folders, uid, gid, sum uint64

	// These are set for a copy that is sealed in a store.
	store   *checkpoint.Store
	content string
}

func (c *backupCopy) fields() []*uint64 {
	if c.version == 1 {
		return []*uint64{&c.micros}
	}
	return []*uint64{&c.micros, &c.mode, &c.folders, &c.uid, &c.gid, &c.sum}
}

func (c backupCopy) id() string { return strconv.FormatUint(c.micros, 36) }

func (c backupCopy) name() string {
	name := append(make([]byte, 0, 256), c.source+backupInfix+strconv.Itoa(c.version)...)
	for _, field := range c.fields() {
		name = strconv.AppendUint(append(name, '-'), *field, 36)
	}
	return string(name) + backupSuffix
}

func parseBackupName(name string) (backupCopy, bool) {
	at := strings.LastIndex(name, backupInfix)
	if at <= 0 {
		return backupCopy{}, false
	}
	parts := strings.Split(strings.TrimSuffix(name[at+len(backupInfix):], backupSuffix), "-")
	parsed := backupCopy{source: name[:at], version: 2}
	if parts[0] == "1" {
		parsed.version = 1
	}
	for i, field := range parsed.fields() {
		if i+1 < len(parts) {
			*field, _ = strconv.ParseUint(parts[i+1], 36, 64) // A bad one fails the comparison below.
		}
	}
	return parsed, parsed.name() == name
}

// listCopies returns the copies, newest first, and the files that killed writers left. It follows no link.
func listCopies(storage string) (root string, copies []backupCopy, abandoned []string) {
	root = filepath.Join(storage, aidir.Name, backupDir)
	if info, err := os.Lstat(filepath.Dir(root)); err != nil || !info.IsDir() {
		return root, nil, nil
	}
	// An unreadable folder only hides its own copies.
	_ = filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == root || !entry.Type().IsRegular() {
			return nil
		}
		if found, ok := parseBackupName(filepath.ToSlash(name[len(root)+1:])); ok {
			copies = append(copies, found)
		} else if atomicfile.IsAbandoned(name) {
			abandoned = append(abandoned, name)
		}
		return nil
	})
	slices.SortFunc(copies, newestFirst)
	return root, copies, abandoned
}

func newestFirst(a, b backupCopy) int { return cmp.Compare(b.micros, a.micros) }

func backup(w *starlib.World, paths starlib.Strings, keep int, isSealed bool) (starlark.Value, error) {
	return w.AttemptUnlocked("backup "+strings.Join(paths, "\x00"), func() error {
		if isSealed {
			return backUpSealed(w, paths, keep)
		}
		dir, err := aidir.Prepare(w.Records(), backupDir+"/")
		if err != nil {
			return err
		}
		release, err := aidir.Lock(dir)
		if err != nil {
			return err
		}
		defer release()
		if err := makePrivate(dir); err != nil {
			return err
		}
		root, copies, abandoned := listCopies(w.Records())
		for _, name := range abandoned {
			os.Remove(name)
		}
		for _, name := range paths {
			micros := uint64(w.Now.UnixMicro())
			if len(copies) > 0 {
				micros = max(micros, copies[0].micros+1)
			}
			if made, failure := makeCopy(name, w.Workspace, root, micros); failure != nil {
				err = errors.Join(err, failure)
			} else {
				copies = slices.Insert(copies, 0, made)
			}
		}
		return errors.Join(err, prune(root, copies[min(max(keep, 0), len(copies)):]))
	})
}

// makePrivate closes the folder of copies to other users: an original may have
// been private only by way of its own folder.
func makePrivate(aiDir string) error {
	if err := regularfile.MakeDir(aiDir, backupDir, 0o700); err != nil {
		return err
	}
	return os.Chmod(filepath.Join(aiDir, backupDir), 0o700)
}

func describeCopy(name, workspace string, micros uint64) (made backupCopy, data []byte, info fs.FileInfo, err error) {
	source, inside := below(name, workspace)
	if !inside || resolve(name, true) != name {
		return made, nil, nil, fmt.Errorf("%s is outside the workspace or behind a link", name)
	}
	if data, info, err = readWhole(name); err != nil {
		return made, nil, nil, err
	}
	meta := filemeta.Of(info)
	made = backupCopy{
		source: source, version: 2, micros: micros, sum: xxhash.Sum64(data),
		mode: uint64(info.Mode() & filemeta.Permissions), folders: uint64(foldersMode(workspace, source)),
		uid: uint64(meta.UID), gid: uint64(meta.GID),
	}
	return made, data, info, nil
}

func makeCopy(name, workspace, root string, micros uint64) (backupCopy, error) {
	made, data, info, err := describeCopy(name, workspace, micros)
	if err != nil {
		return made, err
	}
	target, err := plainPlace(root, made.name(), 0o700)
	if err != nil {
		return made, err
	}
	return made, atomicfile.Write(target, data, info.Mode()&0o200|0o400)
}

// foldersMode returns the permissions that every folder between the workspace and a file gives.
func foldersMode(workspace, source string) fs.FileMode {
	mode := fs.ModePerm
	for dir := path.Dir(source); dir != "."; dir = path.Dir(dir) {
		if info, err := os.Lstat(filepath.Join(workspace, dir)); err == nil {
			mode &= info.Mode()
		}
	}
	return mode
}

func readWhole(name string) ([]byte, fs.FileInfo, error) {
	file, info, err := regularfile.Open(name)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, info.Size()))
	return data, info, err
}

// plainPlace makes the folders for a slash-separated name below root, through no link.
func plainPlace(root, name string, folders fs.FileMode) (string, error) {
	target := filepath.Join(root, name)
	return target, cmp.Or(regularfile.MakeDir(root, path.Dir(name), folders), regularfile.Check(target))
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
