// Package casefile is the Starlark module "casefile": the files that the guard
// shares with a person in the workspace's .ai folder. It edits CASE_FILE.md a
// cell at a time, so that every other byte stays as it was typed.
//
//	read()
//	    (document, None), or (None, what went wrong). A missing file is empty.
//	edit(entry, file)
//	    Queues the text entry. This process, or another that is already at it,
//	    then calls file(document, entries) under a lock and saves the result, so
//	    file must need nothing of the session. Returns None, or what went wrong.
//	update(name, change)
//	    Calls change(text) with the text of another file of the folder, or with
//	    None if it is missing, and saves what it returns unless that is None.
//	    Returns None, or what went wrong.
//
// A document has
//
//	empty                          whether it had no text when it was opened
//	text(), clear()                returns all its lines; removes them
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
	fileName      = "CASE_FILE.md"
	maxBytes      = 4 << 20
	callBackSteps = 20_000_000
)

// Module returns the module.
func Module() *starlarkstruct.Module {
	return starlib.NewModule("casefile", map[string]starlib.Func{
		"read":   starlib.InWorld(read),
		"edit":   starlib.InWorld(starlib.Takes2(edit, "entry", "file")),
		"update": starlib.InWorld(starlib.Takes2(update, "name", "change")),
	})
}

func read(w *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
	data, err := load(filepath.Join(w.Storage(), aidir.Name, fileName))
	var doc *document
	if err == nil {
		doc, err = parse(data)
	}
	if err != nil {
		return starlark.Tuple{starlark.None, starlib.Problem(err)}, unpack()
	}
	return starlark.Tuple{documentValue(doc), starlark.None}, unpack()
}

func edit(w *starlib.World, entry string, file starlark.Callable) (starlark.Value, error) {
	return attempt(w, "casefile.edit "+entry, func() error {
		pending, err := openQueue(w.Storage())
		if err == nil {
			err = pending.add(entry)
		}
		if err != nil {
			return err
		}
		return pending.drain(func(entries []string) error {
			return rewrite(filepath.Join(w.Storage(), aidir.Name, fileName), func(data []byte) ([]byte, error) {
				doc, err := parse(data)
				if err == nil {
					_, err = callBack(w, file, documentValue(doc), starlib.List(entries))
				}
				if err != nil {
					return nil, err
				}
				return doc.bytes()
			})
		})
	})
}

func update(w *starlib.World, name string, change starlark.Callable) (starlark.Value, error) {
	if !filepath.IsLocal(name) || strings.HasPrefix(name, ".") || strings.ContainsAny(name, "/\\ \r\n") {
		return nil, fmt.Errorf("casefile.update: %q is not a plain file name", name)
	}
	return attempt(w, "casefile.update "+name, func() error {
		dir, err := aidir.Prepare(w.Storage(), name)
		if err != nil {
			return err
		}
		return rewrite(filepath.Join(dir, name), func(data []byte) ([]byte, error) {
			var old starlark.Value = starlark.None
			if data != nil {
				text, err := plaintext.Decode(data)
				if err != nil {
					return nil, err
				}
				old = starlark.String(text)
			}
			result, err := callBack(w, change, old)
			if text, ok := result.(starlark.String); ok {
				return []byte(text), err
			}
			return data, err
		})
	})
}

// callBack gives the rule's function a thread of its own. It may be filing
// other sessions' entries, which this handler's deadline must not cut short.
func callBack(w *starlib.World, function starlark.Callable, args ...starlark.Value) (starlark.Value, error) {
	thread := &starlark.Thread{Print: func(*starlark.Thread, string) {}}
	thread.SetMaxExecutionSteps(callBackSteps)
	readOnly := *w
	readOnly.Effects = starlib.Forbidden
	readOnly.Attach(thread)
	return starlark.Call(thread, function, args, nil)
}

// attempt tells a fault in the rule's own function, which is an error, from
// any other failure, which is a problem for the rule to report.
func attempt(w *starlib.World, key string, change func() error) (starlark.Value, error) {
	var fault *starlark.EvalError
	problem, err := w.AttemptUnlocked(key, func() error {
		err := change()
		errors.As(err, &fault)
		return err
	})
	if fault != nil {
		return nil, fault
	}
	return problem, err
}

func rewrite(path string, change func([]byte) ([]byte, error)) error {
	before, err := load(path)
	if err != nil {
		return err
	}
	after, err := change(before)
	if err != nil || string(after) == string(before) {
		return err
	}
	return atomicfile.Write(path, after, aidir.ModeOf(path, 0o644))
}

// load returns nil for a missing file.
func load(path string) ([]byte, error) {
	if err := regularfile.Check(path); err != nil {
		return nil, err
	}
	data, err := regularfile.Read(path, maxBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}
