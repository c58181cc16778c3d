package author

import (
	"maps"
	"regexp"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/focus-guard/focus-guard/engine/internal/script"
	"github.com/focus-guard/focus-guard/internal/spelling"
)

func (l *linter) lint(file *syntax.File) {
	for dot := range nodes[*syntax.DotExpr](file) {
		l.lintAttribute(dot)
	}
	for call := range nodes[*syntax.CallExpr](file) {
		switch predeclared(call.Fn) {
		case "deny", "violation", "approval", "note", "trip":
			l.lintMessage(call)
			l.lintRank(call)
		case "statute":
			l.lintHandlers(file, call)
		}
		if method, ok := call.Fn.(*syntax.DotExpr); ok {
			l.lintMethod(method, call)
		}
	}
}

func (l *linter) mustBeAmong(names []string, name string, at syntax.Node, lack string) {
	if !slices.Contains(names, name) {
		l.report(positionOf(at), "%s%s%s", lack, name, spelling.Suggest(name, names))
	}
}

func (l *linter) lintAttribute(dot *syntax.DotExpr) {
	name := dot.Name.Name
	isDictMethod := slices.Contains([]string{"get", "items", "keys", "values"}, name)
	if module, ok := l.predeclared[predeclared(dot.X)].(starlark.HasAttrs); ok {
		l.mustBeAmong(module.AttrNames(), name, dot.Name, "there is no "+predeclared(dot.X)+".")
	} else if isNamed(dot.X, "ctx") {
		l.mustBeAmong(new(script.Context).AttrNames(), name, dot.Name, "there is no ctx.")
	} else if table, path := l.settingsAt(dot.X); len(table) > 0 && !isDictMethod {
		l.mustBeAmong(slices.Collect(maps.Keys(table)), name, dot.Name, "there is no setting "+path)
	}
}

// settingsAt returns the table of settings that expr spells out, if it does.
func (l *linter) settingsAt(expr syntax.Expr) (table map[string]any, path string) {
	dot, ok := expr.(*syntax.DotExpr)
	if !ok {
		return nil, ""
	}
	if isNamed(dot.X, "ctx") && dot.Name.Name == "settings" {
		return l.inspection.Defaults(), ""
	}
	parent, path := l.settingsAt(dot.X)
	table, _ = parent[dot.Name.Name].(map[string]any)
	return table, path + dot.Name.Name + "."
}

func (l *linter) lintMethod(method *syntax.DotExpr, call *syntax.CallExpr) {
	switch module := predeclared(method.X); {
	case isNamed(method.X, "ctx") && method.Name.Name == "say":
		l.lintMessage(call)
	case module == "re" && method.Name.Name != "escape":
		for _, pattern := range literals(argument(call, 0, "pattern")) {
			if _, err := regexp.Compile(pattern); err != nil {
				l.report(positionOf(call), "%v", err)
			}
		}
	case module == "tables":
		for _, kind := range literals(argument(call, 0, "kind")) {
			l.mustBeAmong(l.inspection.Kinds(), kind, call, "there is no kind of table ")
		}
	}
}

func (l *linter) lintMessage(call *syntax.CallExpr) {
	given, open := keywords(call)
	for _, key := range literals(argument(call, 0, "key")) {
		if l.messages[key] == nil {
			l.mustBeAmong(slices.Collect(maps.Keys(l.messages)), key, call, "there is no message ")
		}
		for _, message := range l.messages[key] {
			for _, name := range placeholders(message) {
				if !open && !slices.Contains(given, name) {
					l.report(positionOf(call), "message %s needs a value for {%s}", key, name)
				}
			}
		}
	}
}

// lintRank allows for a message that has a placeholder of that name.
func (l *linter) lintRank(call *syntax.CallExpr) {
	key, _ := literal(argument(call, 0, "key"))
	for _, message := range l.messages[key] {
		if slices.Contains(placeholders(message), "rank") {
			return
		}
	}
	var ranks []string
	for _, row := range l.inspection.Rows("rank") {
		ranks = append(ranks, row.Keys[0])
	}
	for _, rank := range literals(argument(call, -1, "rank")) {
		l.mustBeAmong(ranks, rank, call, "there is no rank ")
	}
}
