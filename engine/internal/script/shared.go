package script

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"
	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/internal/atomicfile"
	"github.com/focus-guard/focus-guard/internal/gitignore"
	"github.com/focus-guard/focus-guard/starlib"
)

// sharedVersion begins the file of each entry, which then holds its quoted key and its JSON, a line each.
const sharedVersion = "1"

// shared is the declaration of a store that all sessions see. Each entry is a
// file, so it needs no lock. A change takes effect at once and is never taken back.
type shared struct {
	stateName
	// limit is the number of files. A key takes the place of any other that falls on its file.
	limit int
	// A lasting store lies in the guard's home, and forgets nothing.
	lasting bool
}

func (r *Runtime) declareShared(
	thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
) (_ starlark.Value, err error) {
	s := &shared{limit: storeEntries}
	var name string
	err = starlark.UnpackArgs(b.Name(), args, kwargs, "name", &name, "limit?", &s.limit, "lasting?", &s.lasting)
	if err != nil {
		return nil, err
	}
	if s.limit < 1 {
		return nil, fmt.Errorf("%s: limit must be at least 1", b.Name())
	}
	s.stateName, err = r.newStateName(thread, b, name, "session")
	return s, err
}

func (s *shared) CallInternal(
	_ *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple,
) (starlark.Value, error) {
	ctx, name, err := s.locate(args, kwargs)
	if err != nil {
		return nil, err
	}
	if ctx.World.StandIns != nil {
		// A recorded session shares nothing with today's, nor with another recording.
		return &openStore{s.stateName, ctx, ctx.Session.Store("shared/"+name, s.limit)}, nil
	}
	opened, root := &openShared{stateName: s.stateName, declared: s, ctx: ctx}, ctx.StateDir
	if s.lasting {
		root = ctx.GuardHome
	}
	if root != "" {
		opened.dir = filepath.Join(root, "shared", hexHash(name))
	}
	return opened, nil
}

func hexHash(text string) string { return strconv.FormatUint(xxhash.Sum64String(text), 16) }

type openShared struct {
	stateName
	declared *shared
	ctx      *Context
	// dir is "" where there is no home.
	dir string
}

func (s *openShared) AttrNames() []string { return []string{"delete", "get", "items", "put"} }

func (s *openShared) Attr(name string) (starlark.Value, error) {
	if err := s.ctx.mustNotBeConfinedFrom(s.stateName); err != nil && name != "get" && name != "items" {
		return nil, err
	}
	switch name {
	case "get":
		return getter(s.get), nil
	case "items":
		return Method(name, s.items), nil
	case "put":
		return Method(name, s.put), nil
	case "delete":
		return Method(name, s.delete), nil
	}
	return nil, nil
}

func (s *openShared) path(key string) string {
	if s.declared.lasting {
		return filepath.Join(s.dir, hexHash(key))
	}
	return filepath.Join(s.dir, strconv.FormatUint(xxhash.Sum64String(key)%uint64(s.declared.limit), 10))
}

// read returns a nil value for a file that is absent or is no entry.
func (s *openShared) read(path string) (key string, value starlark.Value) {
	if s.dir == "" {
		return "", nil
	}
	content, _ := os.ReadFile(path)
	lines := strings.SplitN(string(content), "\n", 3)
	if len(lines) < 3 || lines[0] != sharedVersion {
		return "", nil
	}
	key, keyErr := strconv.Unquote(lines[1])
	value, valueErr := decode(lines[2])
	if cmp.Or(keyErr, valueErr) != nil {
		return "", nil
	}
	return key, value
}

func (s *openShared) get(key string) (starlark.Value, error) {
	if stored, value := s.read(s.path(key)); stored == key {
		return value, nil
	}
	return nil, nil
}

func (s *openShared) items(unpack starlib.Unpack) (starlark.Value, error) {
	var items []starlark.Value
	entries, _ := os.ReadDir(s.dir)
	for _, entry := range entries {
		path := filepath.Join(s.dir, entry.Name())
		if key, value := s.read(path); value != nil && path == s.path(key) {
			items = append(items, starlark.Tuple{starlark.String(key), value})
		}
	}
	return starlark.NewList(items), unpack()
}

func (s *openShared) put(unpack starlib.Unpack) (starlark.Value, error) {
	var key string
	var value starlark.Value
	if err := unpack("key", &key, "value", &value); err != nil {
		return nil, err
	}
	encoded, err := encode(value)
	if err != nil {
		return nil, err
	}
	return s.ctx.World.Attempt(func() error {
		if s.dir == "" {
			return errors.New("there is no home folder to keep it in")
		}
		if err := cmp.Or(gitignore.Private(filepath.Dir(s.dir)), os.MkdirAll(s.dir, 0o700)); err != nil {
			return err
		}
		return atomicfile.Write(s.path(key), fmt.Appendf(nil, "%s\n%q\n%s\n", sharedVersion, key, encoded), 0o600)
	})
}

func (s *openShared) delete(unpack starlib.Unpack) (starlark.Value, error) {
	var key string
	if err := unpack("key", &key); err != nil {
		return nil, err
	}
	return s.ctx.World.Attempt(func() error {
		if value, _ := s.get(key); value == nil {
			return nil
		}
		if err := os.Remove(s.path(key)); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	})
}
