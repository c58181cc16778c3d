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
	slices.SortFunc(copies, func(a, b backupCopy) int { return cmp.Compare(b.micros, a.micros) })
	return root, copies, abandoned
}

func backup(w *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
	var paths starlib.Strings
	var keep int
	if err := unpack("paths", &paths, "keep", &keep); err != nil {
		return nil, err
	}
	return w.AttemptUnlocked("backup "+strings.Join(paths, "\x00"), func() error {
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
	root, err := aidir.MakeDir(aiDir, backupDir)
	if err != nil {
		return err
	}
	return os.Chmod(root, 0o700)
}

func makeCopy(name, workspace, root string, micros uint64) (made backupCopy, err error) {
	source, inside := below(name, workspace)
	if !inside || resolve(name, true) != name {
		return made, fmt.Errorf("%s is outside the workspace or behind a link", name)
	}
	data, info, err := readWhole(name)
	if err != nil {
		return made, err
	}
	meta := filemeta.Of(info)
	made = backupCopy{
		source: source, version: 2, micros: micros, sum: xxhash.Sum64(data),
		mode: uint64(info.Mode() & filemeta.Permissions), folders: uint64(foldersMode(workspace, source)),
		uid: uint64(meta.UID), gid: uint64(meta.GID),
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
	dir := root
	for part := range strings.SplitSeq(path.Dir(name), "/") {
		os.Mkdir(filepath.Join(dir, part), folders) // MakeDir says what is wrong, if anything is.
		var err error
		if dir, err = aidir.MakeDir(dir, part); err != nil {
			return "", err
		}
	}
	target := filepath.Join(dir, path.Base(name))
	return target, aidir.CheckPlain(target)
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
	root, copies, _ := listCopies(w.Records())
	values := make([]starlark.Value, len(copies))
	for i, found := range copies {
		_, _, err := found.read(root)
		values[i] = starlib.Struct(starlark.StringDict{
			"id":      starlark.String(found.id()),
			"path":    starlark.String(found.source),
			"time":    starlark.MakeUint64(found.micros / 1000),
			"altered": starlark.Bool(errors.Is(err, errAltered)),
		})
	}
	return starlark.NewList(values), unpack()
}

var errAltered = errors.New("the copy was altered after it was made")

// read fails for a copy that is not as it was made. Of version 1 that cannot be told.
func (c backupCopy) read(root string) ([]byte, fs.FileInfo, error) {
	data, info, err := readWhole(filepath.Join(root, filepath.FromSlash(c.name())))
	if err == nil && c.version > 1 && xxhash.Sum64(data) != c.sum {
		return nil, nil, errAltered
	}
	return data, info, err
}

func restore(w *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
	var id string
	if err := unpack("id", &id); err != nil {
		return nil, err
	}
	return w.Attempt(func() error {
		root, copies, _ := listCopies(w.Records())
		at := slices.IndexFunc(copies, func(c backupCopy) bool { return c.id() == id })
		if at < 0 {
			return fmt.Errorf("there is no backup %s", id)
		}
		return copies[at].putBack(root, w.Workspace)
	})
}

func (c backupCopy) putBack(root, workspace string) error {
	data, info, err := c.read(root)
	if err != nil {
		return err
	}
	if c.version == 1 {
		// It recorded nothing, so the present file, or else the copy, says how the file should be.
		if present, err := os.Lstat(filepath.Join(workspace, c.source)); err == nil {
			info = present
		}
		meta := filemeta.Of(info)
		c.mode, c.folders = uint64(info.Mode()&filemeta.Permissions), 0o755
		c.uid, c.gid = uint64(meta.UID), uint64(meta.GID)
	}
	target, err := plainPlace(workspace, c.source, fs.FileMode(c.folders).Perm()|0o700)
	if err != nil {
		return err
	}
	mode := fs.FileMode(c.mode)
	if err := atomicfile.Write(target, data, mode&0o700); err != nil {
		return err
	}
	// A change of owner clears the set-user bit, so the mode comes last.
	filemeta.SetOwner(target, uint32(c.uid), uint32(c.gid))
	return os.Chmod(target, mode&filemeta.Permissions)
}
