package author

import (
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"github.com/focus-guard/focus-guard/engine/internal/script"
)

// decisionRow stands among the events in the table of subjects.
const decisionRow = "decision"

// fieldsOf returns the fields of an event's subject, from rules/pipeline/subjects.toml.
func (l *linter) fieldsOf(event string) []string {
	fields := slices.Clone(l.addedFields)
	for _, row := range l.inspection.Rows("subject") {
		cells, _ := row.Value.(map[string]any)
		if events := texts(cells["events"]); slices.Contains(events, event) {
			fields = append(fields, texts(cells["fields"])...)
		}
	}
	return fields
}

func texts(list any) (found []string) {
	items, _ := list.([]any)
	for _, item := range items {
		if text, ok := item.(string); ok {
			found = append(found, text)
		}
	}
	return found
}

// use is how a statute registers one function.
type use struct {
	phase string
	// fields is those of all its events, since it may look at ctx.event first.
	fields []string
}

func (l *linter) lintHandlers(file *syntax.File, statute *syntax.CallExpr) {
	for i, phase := range []string{script.Update, script.Check, script.Commit} {
		handlers, ok := argument(statute, i+1, phase).(*syntax.DictExpr)
		if !ok {
			continue
		}
		uses := map[syntax.Node]use{}
		for _, each := range handlers.List {
			entry := each.(*syntax.DictEntry)
			key, _ := literal(entry.Key)
			event, filter, _ := strings.Cut(key, ":")
			l.lintFilter(entry, phase, event, filter)
			if function := definitionOf(file, entry.Value); function != nil {
				uses[function] = use{phase, append(uses[function].fields, l.fieldsOf(event)...)}
			}
		}
		for function, use := range uses {
			l.lintHandler(function, use)
		}
	}
}

func (l *linter) lintFilter(at syntax.Node, phase, event, filter string) {
	fields := l.fieldsOf(event)
	if filter == "" || len(fields) == 0 {
		return // loading the pack reports an unknown event
	}
	if phase == script.Commit {
		fields = append(fields, l.fieldsOf(decisionRow)...)
	}
	names := strings.NewReplacer(script.UnlessFilter, "|", script.SharedFilter, "|").Replace(filter)
	for name := range strings.SplitSeq(names, "|") {
		if section, ofState := strings.CutPrefix(name, script.StateFilter); !ofState {
			l.mustBeAmong(fields, name, at, "the subject of "+event+" has no field ")
		} else if known := l.inspection.Sections(); len(known) > 0 { // none are, of rules that are not run
			l.mustBeAmong(known, section, at, "no rule declares the section ")
		}
	}
}

// definitionOf returns the lambda that expr is, or the file's def that it names, or nil.
func definitionOf(file *syntax.File, expr syntax.Expr) syntax.Node {
	if lambda, ok := expr.(*syntax.LambdaExpr); ok {
		return lambda
	}
	for def := range nodes[*syntax.DefStmt](file) {
		if isNamed(expr, def.Name.Name) {
			return def
		}
	}
	return nil
}

func signatureOf(function syntax.Node) (name string, params []syntax.Expr) {
	if def, ok := function.(*syntax.DefStmt); ok {
		return def.Name.Name, def.Params
	}
	return "this lambda", function.(*syntax.LambdaExpr).Params
}

func (l *linter) lintHandler(function syntax.Node, use use) {
	wanted := []string{"ctx", "subject"}
	if use.phase == script.Commit {
		wanted = append(wanted, "decision")
	}
	name, params := signatureOf(function)
	if slices.ContainsFunc(params, func(param syntax.Expr) bool { return bindingOf(param) == nil }) {
		return // it has defaults or *args
	}
	if len(params) != len(wanted) {
		l.report(positionOf(function), "%s is a %s handler, so it must take (%s)",
			name, use.phase, strings.Join(wanted, ", "))
		return
	}
	fields := [][]string{use.fields, l.fieldsOf(decisionRow)}
	for dot := range nodes[*syntax.DotExpr](function) {
		for i, param := range params[1:] {
			if bindingOf(dot.X) == bindingOf(param) && len(fields[i]) > 0 {
				l.mustBeAmong(fields[i], dot.Name.Name, dot.Name, "there is no "+param.(*syntax.Ident).Name+".")
			}
		}
	}
}
