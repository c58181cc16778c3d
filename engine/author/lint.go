package author

import (
	"maps"
	"regexp"
	"slices"
	"strings"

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
		case "deny", "violation", "approval", "note":
			l.lintMessage(call)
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
	if module, ok := l.predeclared[predeclared(dot.X)].(starlark.HasAttrs); ok {
		l.mustBeAmong(module.AttrNames(), name, dot.Name, "there is no "+predeclared(dot.X)+".")
	} else if isNamed(dot.X, "ctx") {
		l.mustBeAmong(new(script.Context).AttrNames(), name, dot.Name, "there is no ctx.")
	} else if table, path := l.settingsAt(dot.X); len(table) > 0 && !slices.Contains([]string{"get", "items", "keys", "values"}, name) {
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

func (l *linter) lintHandlers(file *syntax.File, statute *syntax.CallExpr) {
	for i, phase := range []string{script.Update, script.Check, script.Commit} {
		handlers, ok := argument(statute, i+1, phase).(*syntax.DictExpr)
		if !ok {
			continue
		}
		for _, each := range handlers.List {
			entry := each.(*syntax.DictEntry)
			key, _ := literal(entry.Key)
			if _, filter, filtered := strings.Cut(key, ":"); filtered {
				for name := range strings.SplitSeq(filter, "|") {
					l.mustBeAmong(l.fields, name, entry, "no subject has the field ")
				}
			}
			for def := range nodes[*syntax.DefStmt](file) {
				if isNamed(entry.Value, def.Name.Name) {
					l.lintHandler(def, phase)
				}
			}
		}
	}
}

func (l *linter) lintHandler(def *syntax.DefStmt, phase string) {
	wanted := []string{"ctx", "subject"}
	if phase == script.Commit {
		wanted = append(wanted, "decision")
	}
	if slices.ContainsFunc(def.Params, func(param syntax.Expr) bool { return bindingOf(param) == nil }) {
		return // it has defaults or *args
	}
	if len(def.Params) != len(wanted) {
		l.report(positionOf(def), "%s is a %s handler, so it must take (%s)", def.Name.Name, phase, strings.Join(wanted, ", "))
		return
	}
	for dot := range nodes[*syntax.DotExpr](def) {
		for _, param := range def.Params[1:] {
			if bindingOf(dot.X) == bindingOf(param) {
				l.mustBeAmong(l.fields, dot.Name.Name, dot.Name, "there is no "+param.(*syntax.Ident).Name+".")
			}
		}
	}
}
