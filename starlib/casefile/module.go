// Package casefile is the Starlark module "casefile": the files that the guard
// shares with a person in the workspace's .ai folder. It edits CASE_FILE.md a
// cell at a time, so that every other byte stays as it was typed.
//
//	read()
//	    (document, None), or (None, what went wrong). A missing file is empty.
//	edit(change)
//	    Calls change(document) under the folder's lock and saves the result.
//	    Returns None, or what went wrong.
//	update(name, change)
//	    Calls change(text) with the text of another file of the folder, or with
//	    None if it is missing, and saves what it returns unless that is None.
//	    Returns None, or what went wrong.
//
// A document has
//
//	empty                          whether it had no text when it was opened
//	append(text)                   adds lines at the end
//	has(mark)                      whether a heading starts with mark
//	lines(mark)                    the lines of that section
//	replace(mark, old, new)        replaces text in that section, once
//	add_line(mark, text)           adds a line at the end of that section
//	table(mark, header)            that section's table, with or without rows
//
// A table has
//
//	count()                        the number of rows
//	rows()                         the rows, from the top
//	find(key)                      the first row whose first cell is key, or None
//	insert(cells)                  adds a row at the top
//
// A row has
//
//	cells                          its text, at least one for each column
//	line                           its line number when it was opened
//	set(column, text), lift(), remove()
package casefile

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"github.com/focus-guard/focus-guard/internal/atomicfile"
	"github.com/focus-guard/focus-guard/internal/plaintext"
	"github.com/focus-guard/focus-guard/internal/regularfile"
	"github.com/focus-guard/focus-guard/starlib"
	"github.com/focus-guard/focus-guard/starlib/internal/aidir"
)

const (
	fileName = "CASE_FILE.md"
	maxBytes = 4 << 20
)

// Module returns the module.
func Module() *starlarkstruct.Module {
	return starlib.NewModule("casefile", map[string]starlib.Func{
		"read":   starlib.InWorld(read),
		"edit":   edit,
		"update": update,
	})
}

func read(w *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
	data, err := load(filepath.Join(w.Workspace, aidir.Name, fileName))
	var doc *document
	if err == nil {
		doc, err = parse(data)
	}
	if err != nil {
		return starlark.Tuple{starlark.None, starlib.Problem(err)}, unpack()
	}
	return starlark.Tuple{documentValue(doc), starlark.None}, unpack()
}

func edit(thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var change starlark.Callable
	if err := starlark.UnpackArgs(b.Name(), args, kwargs, "change", &change); err != nil {
		return nil, err
	}
	return rewrite(thread, fileName, func(data []byte) ([]byte, error) {
		doc, err := parse(data)
		if err != nil {
			return nil, err
		}
		if _, err := starlark.Call(thread, change, starlark.Tuple{documentValue(doc)}, nil); err != nil {
			return nil, err
		}
		return doc.bytes()
	})
}

func update(thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var name string
	var change starlark.Callable
	if err := starlark.UnpackArgs(b.Name(), args, kwargs, "name", &name, "change", &change); err != nil {
		return nil, err
	}
	if !filepath.IsLocal(name) || strings.HasPrefix(name, ".") || strings.ContainsAny(name, "/\\ \r\n") {
		return nil, fmt.Errorf("%s: %q is not a plain file name", b.Name(), name)
	}
	return rewrite(thread, name, func(data []byte) ([]byte, error) {
		var old starlark.Value = starlark.None
		if data != nil {
			text, err := plaintext.Decode(data)
			if err != nil {
				return nil, err
			}
			old = starlark.String(text)
		}
		result, err := starlark.Call(thread, change, starlark.Tuple{old}, nil)
		if text, ok := result.(starlark.String); ok {
			return []byte(text), err
		}
		return data, err
	})
}

// rewrite replaces a file of the folder under its lock. A fault in the rule's
// own function is an error; any other failure is a problem for it to report.
func rewrite(thread *starlark.Thread, name string, change func([]byte) ([]byte, error)) (starlark.Value, error) {
	w, err := starlib.WorldOf(thread)
	if err != nil {
		return nil, err
	}
	var fault *starlark.EvalError
	problem, err := w.Attempt(func() error {
		dir, release, err := aidir.Lock(w.Workspace, name)
		if err != nil {
			return err
		}
		defer release()
		path := filepath.Join(dir, name)
		before, err := load(path)
		if err != nil {
			return err
		}
		after, err := change(before)
		if errors.As(err, &fault) || err != nil || string(after) == string(before) {
			return err
		}
		return atomicfile.Write(path, after, aidir.ModeOf(path, 0o644))
	})
	if fault != nil {
		return nil, fault
	}
	return problem, err
}

// load returns nil for a missing file.
func load(path string) ([]byte, error) {
	if err := aidir.CheckPlain(path); err != nil {
		return nil, err
	}
	data, err := regularfile.Read(path, maxBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}
