package disk

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/starlib"
)

// StandIns returns what answers for the builtins that would look at the real disk.
func (d *Disk) StandIns() starlib.StandIns {
	return starlib.StandIns{
		"files.stat":           d.about(stat),
		"files.read":           starlib.Takes2(d.read, "path", "limit"),
		"files.is_text":        d.about(isText),
		"files.count_lines":    d.about(countLines, "limit"),
		"files.fingerprint":    d.about(fingerprint, "sha_limit", "hash_limit"),
		"files.born":           d.about(born),
		"files.glob":           starlib.Takes1(d.glob, "pattern"),
		"files.find":           starlib.Takes3(d.find, "dir", "names", "skip?"),
		"files.clock":          clock,
		"checkpoint.status":    starlib.Takes3(d.status, "dir", "pathspecs", "others?"),
		"checkpoint.survey":    starlib.Takes3(d.survey, "policy", "tasks", "paths"),
		"checkpoint.unsavable": always(starlark.Tuple{}),
		"checkpoint.expand":    starlib.Takes3(d.expand, "policy", "pattern", "hidden?"),
		"checkpoint.places":    starlib.Takes2(d.places, "policy", "relative"),

		// A recording does not show these. One that is not listed, as those that write or ask git, answers None.
		"checkpoint.root":         always(starlark.String("")),
		"files.tracked_unchanged": always(starlark.False),
		"files.backups":           always(starlark.Tuple{}),
		"env.names":               always(starlark.Tuple{}),
		"env.ignores_case":        always(starlark.False),
		"casefile.read":           always(starlark.Tuple{starlark.None, starlark.None}),

		// These look at no recorded path.
		"files.resolve":  nil,
		"files.relative": nil,
		"env.get":        nil,
		"env.which":      nil,
		"env.code_page":  nil,
	}
}

func always(value starlark.Value) starlib.WorldFunc {
	return func(*starlib.World, starlib.Unpack) (starlark.Value, error) { return value, nil }
}

// about makes a builtin that answers None for a missing file, and disregards the named further arguments.
func (d *Disk) about(answer func(*file) starlark.Value, disregarded ...string) starlib.WorldFunc {
	return func(_ *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
		var name string
		pairs := []any{"path", &name}
		for _, argument := range disregarded {
			pairs = append(pairs, argument, new(starlark.Value))
		}
		if err := unpack(pairs...); err != nil {
			return nil, err
		}
		if f := d.files[path.Clean(name)]; f != nil {
			return answer(f), nil
		}
		return starlark.None, nil
	}
}

func stat(f *file) starlark.Value {
	return starlib.Struct(starlark.StringDict{
		"size":    starlark.MakeInt(len(f.text)),
		"mtime":   starlark.MakeInt64(f.modified.UnixMilli()),
		"is_dir":  starlark.Bool(f.isDir),
		"is_file": starlark.Bool(!f.isDir),
		"is_link": starlark.False,
	})
}

func isText(f *file) starlark.Value { return starlark.Bool(!f.isDir && !f.binary) }

func born(f *file) starlark.Value { return starlark.MakeInt64(f.born.UnixMilli()) }

func countLines(f *file) starlark.Value {
	switch {
	case f.exact && f.text != "":
		return starlark.MakeInt(strings.Count(strings.TrimSuffix(f.text, "\n"), "\n") + 1)
	case f.exact || f.lines > 0:
		return starlark.MakeInt(f.lines)
	}
	return starlark.None
}

func fingerprint(f *file) starlark.Value {
	if f.isDir {
		return starlark.None
	}
	return starlib.Struct(starlark.StringDict{
		"size":   starlark.MakeInt(len(f.text)),
		"mtime":  starlark.String(fmt.Sprintf("%d.000", f.modified.UnixMilli())),
		"method": starlark.String("sha"),
		"digest": starlark.String(f.digest),
	})
}

func (d *Disk) read(_ *starlib.World, name string, limit int) (starlark.Value, error) {
	if f := d.files[path.Clean(name)]; f != nil && !f.isDir && len(f.text) <= limit {
		return starlark.String(f.text), nil
	}
	return starlark.None, nil
}

func (d *Disk) glob(_ *starlib.World, pattern string) (starlark.Value, error) {
	return starlib.List(d.matches(pattern)), nil
}

func (d *Disk) matches(pattern string) []string {
	base, _ := doublestar.SplitPattern(pattern)
	isOther := func(name string) bool { return !doublestar.MatchUnvalidated(pattern, name) }
	return slices.DeleteFunc(d.tree(base), isOther)
}

func (d *Disk) find(_ *starlib.World, root string, names, skip starlib.Strings) (starlark.Value, error) {
	var found []string
	for _, name := range d.tree(root) {
		folders := strings.Split(path.Dir(name[len(root):]), "/")
		skipped := slices.ContainsFunc(folders, func(folder string) bool { return isNamed(skip, folder) })
		if name != root && !d.files[name].isDir && !skipped && isNamed(names, path.Base(name)) {
			found = append(found, name)
		}
	}
	return starlib.List(found), nil
}

func isNamed(globs []string, name string) bool {
	fits := func(glob string) bool { return doublestar.MatchUnvalidated(glob, strings.ToLower(name)) }
	return slices.ContainsFunc(globs, fits)
}

func clock(w *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
	return starlark.MakeInt64(w.Now.UnixMilli()), unpack()
}
