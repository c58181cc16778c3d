package author

import (
	"maps"
	"path"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"github.com/focus-guard/focus-guard/engine/internal/layer"
)

// findIdleCopies names each file that was meant to replace a built-in one, which has since moved.
func (l *linter) findIdleCopies() {
	loaded, builtInByName := map[string]bool{}, map[string][]string{}
	for _, file := range l.files {
		for _, script := range loadedBy(file) {
			loaded[script] = true
		}
	}
	scripts := slices.Sorted(maps.Keys(l.inspection.Scripts))
	for _, script := range scripts {
		if l.inspection.StandsInForOriginal(script) {
			builtInByName[path.Base(script)] = append(builtInByName[path.Base(script)], "rules/"+script)
		}
	}
	for _, script := range scripts {
		file, namesakes := l.inspection.Scripts[script], builtInByName[path.Base(script)]
		isIdle := namesakes != nil && !loaded[script] && !l.inspection.StandsInForOriginal(script)
		if isIdle && !mayDeclare(parse(file, l.predeclared)) {
			l.report(layer.Position{File: file.Path},
				"this replaces no built-in file, and nothing loads it (did you mean %s?)",
				strings.Join(namesakes, " or "))
		}
	}
}

// loadedBy returns the files that a file names, in a load or a lazy.
func loadedBy(file *syntax.File) (scripts []string) {
	for literal := range nodes[*syntax.Literal](file) {
		label, _ := literal.Value.(string)
		if target, isLabel := strings.CutPrefix(label, "//"); isLabel && path.Ext(target) == ".star" {
			scripts = append(scripts, target)
		}
	}
	return scripts
}

// mayDeclare reports whether a file's top level does more than define names.
func mayDeclare(file *syntax.File) bool {
	return slices.ContainsFunc(file.Stmts, func(statement syntax.Stmt) bool {
		switch s := statement.(type) {
		case *syntax.ExprStmt:
			_, isDocstring := s.X.(*syntax.Literal)
			return !isDocstring
		case *syntax.DefStmt, *syntax.LoadStmt, *syntax.AssignStmt:
			return false
		}
		return true
	})
}
