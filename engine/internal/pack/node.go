package pack

import (
	"errors"
	"iter"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/BurntSushi/toml"

	"github.com/focus-guard/focus-guard/engine/internal/layer"
	"github.com/focus-guard/focus-guard/internal/plaintext"
)

// node is a TOML value that remembers where it was written, through any number
// of merges. A table has children; anything else has a value.
type node struct {
	value    any
	children map[string]*node
	// at is a function because finding a line costs a pass over the file.
	at func() layer.Position
}

func newTable(at func() layer.Position) *node { return &node{children: map[string]*node{}, at: at} }

func nowhere() layer.Position { return layer.Position{} }

func (n *node) isTable() bool { return n != nil && n.children != nil }

// child returns the node at a path of keys, or nil.
func (n *node) child(keys ...string) *node {
	for _, key := range keys {
		if !n.isTable() {
			return nil
		}
		n = n.children[key]
	}
	return n
}

func (n *node) keys() []string {
	if n == nil {
		return nil
	}
	return slices.Sorted(maps.Keys(n.children))
}

func (n *node) all() iter.Seq2[string, *node] {
	return func(yield func(string, *node) bool) {
		for _, key := range n.keys() {
			if !yield(key, n.children[key]) {
				return
			}
		}
	}
}

// strings reads a string or a list of them.
func (n *node) strings() (texts []string, ok bool) {
	if n == nil {
		return nil, false
	}
	if text, ok := n.value.(string); ok {
		return []string{text}, true
	}
	list, ok := n.value.([]any)
	texts = []string{}
	for _, element := range list {
		text, isText := element.(string)
		texts, ok = append(texts, text), ok && isText
	}
	return texts, ok
}

// typeName is the node's type in an error message.
func (n *node) typeName() string {
	switch n.value.(type) {
	case nil:
		return "a table"
	case string:
		return "a string"
	case bool:
		return "true or false"
	case int64:
		return "a whole number"
	case float64:
		return "a number"
	case []any, []map[string]any:
		return "a list"
	}
	return "a date"
}

// overlaid returns n with over merged into it by key, changing neither.
func (n *node) overlaid(over *node) *node {
	if over == nil {
		return n
	}
	if !n.isTable() || !over.isTable() {
		return over
	}
	merged := &node{children: maps.Clone(n.children), at: over.at}
	for key, child := range over.children {
		merged.children[key] = n.children[key].overlaid(child)
	}
	return merged
}

// plain returns the value without its positions.
func (n *node) plain() any {
	if !n.isTable() {
		return n.value
	}
	table := make(map[string]any, len(n.children))
	for key, child := range n.children {
		table[key] = child.plain()
	}
	return table
}

func parseTOML(file layer.File, found *problems) *node {
	start := func() layer.Position { return layer.Position{File: file.Path, Line: 1} }
	var top map[string]toml.Primitive
	meta, err := toml.Decode(file.Text, &top)
	if parseErr, ok := errors.AsType[toml.ParseError](err); ok {
		line := parseErr.Position.Line
		if strings.Contains(parseErr.Message, `'\n'`) {
			// The library counts the unexpected line end to the line after it.
			line = 1 + strings.Count(file.Text[:min(parseErr.Position.Start, len(file.Text))], "\n")
		}
		if !utf8.ValidString(file.Text) || strings.ContainsRune(file.Text, 0) {
			parseErr.Message = "this is not UTF-8; save the file as UTF-8"
		}
		found.add(layer.Position{File: file.Path, Line: line}, "%s", parseErr.Message)
	} else if err != nil {
		found.add(start(), "%v", err)
	}
	return document{file.Path, &meta, found}.table(top, start)
}

type document struct {
	path  string
	meta  *toml.MetaData
	found *problems
}

func (d document) table(entries map[string]toml.Primitive, at func() layer.Position) *node {
	table := newTable(at)
	for key, primitive := range entries {
		table.children[key] = d.node(primitive)
	}
	return table
}

func (d document) node(primitive toml.Primitive) *node {
	at := func() layer.Position { return layer.Position{File: d.path, Line: d.lineOf(primitive)} }
	var value captured
	d.meta.PrimitiveDecode(primitive, &value)
	if _, isTable := value.any.(map[string]any); !isTable {
		if number, ok := value.any.(float64); ok && (math.IsInf(number, 0) || math.IsNaN(number)) {
			d.found.add(at(), "%v is not a number that a rule can use", number)
		}
		return &node{value: value.any, at: at}
	}
	var entries map[string]toml.Primitive
	d.meta.PrimitiveDecode(primitive, &entries)
	table := d.table(entries, nil)
	table.at = func() layer.Position {
		// A table that only a longer header implies has no line of its own.
		if position := at(); position.Line > 0 || len(entries) == 0 {
			return position
		}
		return table.children[table.keys()[0]].at()
	}
	return table
}

type captured struct{ any }

func (c *captured) UnmarshalTOML(value any) error {
	c.any = value
	return nil
}

// refusal fails to decode, which is how the library is made to tell a key's line.
type refusal struct{}

func (*refusal) UnmarshalTOML(any) error { return errors.ErrUnsupported }

func (d document) lineOf(primitive toml.Primitive) int {
	parseErr, _ := errors.AsType[toml.ParseError](d.meta.PrimitiveDecode(primitive, &refusal{}))
	return parseErr.Position.Line
}

// encode leaves <, > and & alone, so that strings decode on the fast path.
func encode(value any) []byte { return plaintext.JSON(value) }
