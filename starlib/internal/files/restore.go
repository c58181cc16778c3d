package files

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/cespare/xxhash/v2"
	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/internal/atomicfile"
	"github.com/focus-guard/focus-guard/internal/filemeta"
	"github.com/focus-guard/focus-guard/starlib"
)

func backups(w *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
	root, copies := allCopies(w)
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
	if c.store != nil {
		data, err := c.readSealed()
		return data, nil, err
	}
	data, info, err := readWhole(filepath.Join(root, filepath.FromSlash(c.name())))
	if err == nil && c.version > 1 && xxhash.Sum64(data) != c.sum {
		return nil, nil, errAltered
	}
	return data, info, err
}

func restore(w *starlib.World, id string) (starlark.Value, error) {
	return w.Attempt(func() error {
		root, copies := allCopies(w)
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
