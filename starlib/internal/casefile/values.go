package casefile

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/starlib"
)

// method makes a builtin whose arguments are unpacked into pairs before do runs.
func method(name string, do func() (starlark.Value, error), pairs ...any) *starlark.Builtin {
	return starlark.NewBuiltin(name, func(
		_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
	) (starlark.Value, error) {
		if err := starlark.UnpackArgs(name, args, kwargs, pairs...); err != nil {
			return nil, err
		}
		return do()
	})
}

// action is a method that cannot fail and returns nothing.
func action(name string, do func(), pairs ...any) *starlark.Builtin {
	return method(name, func() (starlark.Value, error) { do(); return starlark.None, nil }, pairs...)
}

func documentValue(d *document) starlark.Value {
	var mark, text, old string
	var header starlib.Strings
	section := func() []*line {
		start, end, _ := d.section(mark)
		return d.lines[start:end]
	}
	return starlib.Struct(starlark.StringDict{
		"empty": starlark.Bool(!slices.ContainsFunc(d.lines, func(l *line) bool { return trim(l.text) != "" })),
		"append": action("append", func() {
			d.insert(len(d.lines), strings.Split(strings.TrimSuffix(text, "\n"), "\n")...)
		}, "text", &text),
		"text": method("text", func() (starlark.Value, error) {
			return starlark.String(strings.Join(textsOf(d.lines), "\n")), nil
		}),
		"clear": action("clear", func() { d.lines = nil }),
		"has": method("has", func() (starlark.Value, error) {
			_, _, found := d.section(mark)
			return starlark.Bool(found), nil
		}, "mark", &mark),
		"lines": method("lines", func() (starlark.Value, error) {
			return starlib.List(textsOf(section())), nil
		}, "mark", &mark),
		"replace": action("replace", func() {
			lines := section()
			if at := slices.IndexFunc(lines, func(l *line) bool { return strings.Contains(l.text, old) }); at >= 0 {
				lines[at].text = strings.Replace(lines[at].text, old, encodeCell(text), 1)
			}
		}, "mark", &mark, "old", &old, "new", &text),
		"add_line": action("add_line", func() { d.extend(mark, encodeCell(text)) }, "mark", &mark, "text", &text),
		"table": method("table", func() (starlark.Value, error) {
			if len(header) == 0 {
				return nil, fmt.Errorf("table: the header has no columns")
			}
			return tableValue(d.table(mark, header)), nil
		}, "mark", &mark, "header", &header),
	})
}

func textsOf(lines []*line) (texts []string) {
	for _, l := range lines {
		texts = append(texts, l.text)
	}
	return texts
}

func tableValue(t *table) starlark.Value {
	var key string
	var cells starlib.Strings
	return starlib.Struct(starlark.StringDict{
		"count": method("count", func() (starlark.Value, error) { return starlark.MakeInt(len(t.rows)), nil }),
		"rows": method("rows", func() (starlark.Value, error) {
			values := make([]starlark.Value, len(t.rows))
			for i, r := range t.rows {
				values[i] = rowValue{t, r}
			}
			return starlark.NewList(values), nil
		}),
		"find": method("find", func() (starlark.Value, error) {
			if r := t.find(key); r != nil {
				return rowValue{t, r}, nil
			}
			return starlark.None, nil
		}, "key", &key),
		"insert": method("insert", func() (starlark.Value, error) {
			if len(cells) != len(t.header) {
				return nil, fmt.Errorf("insert: got %d cells for %d columns", len(cells), len(t.header))
			}
			t.insert(cells)
			return starlark.None, nil
		}, "cells", &cells),
	})
}

// rowValue builds its attributes on demand: most rows of a table are never looked at.
type rowValue struct {
	table *table
	row   *row
}

func (v rowValue) String() string        { return v.row.line.text }
func (v rowValue) Type() string          { return "row" }
func (v rowValue) Freeze()               {}
func (v rowValue) Truth() starlark.Bool  { return true }
func (v rowValue) Hash() (uint32, error) { return 0, fmt.Errorf("unhashable type: row") }
func (v rowValue) AttrNames() []string   { return []string{"cells", "lift", "line", "remove", "set"} }

func (v rowValue) Attr(name string) (starlark.Value, error) {
	t, r := v.table, v.row
	switch name {
	case "cells":
		cells := make([]string, max(len(r.spans), len(t.header)))
		for i := range cells {
			cells[i] = r.cell(i)
		}
		return starlib.List(cells), nil
	case "line":
		return starlark.MakeInt(r.line.number), nil
	case "lift":
		return action(name, func() { t.remove(r); t.placeFirst(r) }), nil
	case "remove":
		return action(name, func() { t.remove(r) }), nil
	case "set":
		var column int
		var text string
		return method(name, func() (starlark.Value, error) {
			if column < 0 || column >= len(t.header) {
				return nil, fmt.Errorf("set: the table has no column %d", column)
			}
			t.set(r, column, text)
			return starlark.None, nil
		}, "column", &column, "text", &text), nil
	}
	return nil, nil
}
