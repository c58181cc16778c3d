package pack

// This file exists only so that rule packs written for 0.1.0 keep working. It
// reads rules/compat/moved.toml, which explains itself.

import (
	"slices"
	"strings"

	"go.starlark.net/syntax"
)

const (
	movedFile    = "compat/moved.toml"
	defaultOrder = 50
)

// move is where one file of 0.1.0 went.
type move struct {
	to    []string
	order int
}

// addMoves heeds only the foundation, whose files these are.
func (c *compilation) addMoves(document *node, height int) {
	if height != 0 {
		return
	}
	c.moves = map[string]move{}
	for old, row := range document.child("moved").all() {
		to, _ := row.child("to").strings()
		order := int64(defaultOrder)
		if given := row.child("order"); given != nil {
			order, _ = given.value.(int64)
		}
		c.moves[old] = move{to, int(order)}
	}
}

func (c *compilation) compileMoves() {
	for old, move := range c.moves {
		c.blobs[movedBlob+old] = []byte(strings.Join(move.to, " "))
		for _, script := range move.to {
			if _, exists := c.scripts[script]; !exists {
				c.found.add(Position{File: rulesDir + "/" + movedFile},
					"%s went to %s, which does not exist", old, script)
			}
		}
	}
}

// Moved returns the files that now hold what the file at an old path did.
func (p *Pack) Moved(script string) []string {
	return strings.Fields(string(p.blob(movedBlob + script)))
}

// copiesOver returns the files at old paths that lie over a script.
func (c *compilation) copiesOver(script string) (copies []string) {
	for old, move := range c.moves {
		_, copied := c.scripts[old]
		if copied && c.height[old] >= c.height[script] && slices.Contains(move.to, script) {
			copies = append(copies, old)
		}
	}
	slices.Sort(copies)
	return copies
}

// isReplacedByCopy reports whether a script's statutes and commands give way.
func (c *compilation) isReplacedByCopy(script string) bool {
	return slices.ContainsFunc(c.copiesOver(script), func(old string) bool { return !strings.HasPrefix(old, "lib/") })
}

func (c *compilation) standsInForOriginal(script string) bool {
	_, isCopy := c.moves[script]
	return isCopy || c.original[script]
}

func (c *compilation) replacedFunctions() map[string]map[string]string {
	replaced := map[string]map[string]string{}
	for script := range c.scripts {
		for _, old := range c.copiesOver(script) {
			for _, name := range publicFunctions(c.scripts[old]) {
				if replaced[script] == nil {
					replaced[script] = map[string]string{}
				}
				replaced[script][name] = old
			}
		}
	}
	return replaced
}

func publicFunctions(file File) (names []string) {
	parsed, err := Dialect.Parse(file.Path, file.Text, 0)
	if err != nil {
		return nil
	}
	for _, statement := range parsed.Stmts {
		if def, ok := statement.(*syntax.DefStmt); ok && !strings.HasPrefix(def.Name.Name, "_") {
			names = append(names, def.Name.Name)
		}
	}
	return names
}

// goesByNumber reports whether a statute has a number, or is a layer's own and
// names no predecessor, so that it may count on the numbers of 0.1.0.
func (c *compilation) goesByNumber(statutes []Statute) bool {
	return slices.ContainsFunc(statutes, func(s Statute) bool {
		return s.Order != nil || len(s.After) == 0 && !c.original[s.Script]
	})
}

// numbering gives each statute its number of 0.1.0.
func (c *compilation) numbering() func(Statute) int {
	formerly := map[string]int{}
	for old, move := range c.moves {
		for _, script := range move.to {
			if strings.HasPrefix(old, "statutes/") {
				formerly[script] = move.order
			}
		}
	}
	return func(s Statute) int {
		if s.Order != nil {
			return *s.Order
		}
		if order, known := formerly[s.Script]; known {
			return order
		}
		if s.Core && c.original[s.Script] {
			return 0
		}
		return defaultOrder
	}
}
