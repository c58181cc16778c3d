package posix

import (
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/focus-guard/focus-guard/starlib/shell/internal/flow"
)

// parameter expands ${...}. An unknown variable with a default takes the default.
func (w walker) parameter(f flow.Frame, p *syntax.ParamExp) []string {
	if p.Param == nil {
		return []string{flow.Unknown}
	}
	values, known := lookup(f, p.Param.Value)
	if p.Excl && known && len(values) == 1 {
		values, known = lookup(f, values[0])
	}
	values = w.subscript(f, p, values, known)
	value := strings.Join(values, " ")
	switch {
	case p.Exp != nil:
		return w.operate(f, p, values, known)
	case p.Repl != nil:
		old, with := w.literal(f, p.Repl.Orig), w.literal(f, p.Repl.With)
		if !known || old == "" || strings.ContainsAny(old, "*?[") || len(value)*len(with) > flow.MaxText {
			return []string{flow.Unknown}
		}
		if p.Repl.All {
			return []string{strings.ReplaceAll(value, old, with)}
		}
		return []string{strings.Replace(value, old, with, 1)}
	case p.Slice != nil:
		offset, length := w.number(f, p.Slice.Offset, 0), w.number(f, p.Slice.Length, len(value))
		if !known || len(values) != 1 || offset < 0 || length < 0 || !flow.Known(value) {
			return []string{flow.Unknown}
		}
		value = value[min(offset, len(value)):]
		return []string{value[:min(length, len(value))]}
	case p.Length:
		return []string{flow.Unknown}
	}
	return values
}

func lookup(f flow.Frame, name string) (values []string, known bool) {
	if values, ok := f.Scope.Get(name); ok {
		return values, len(values) != 1 || values[0] != flow.Variable(name)
	}
	args := f.Scope.Args
	switch name {
	case "HOME":
		return []string{f.Home}, true
	case "PWD":
		return []string{f.Scope.Cwd}, true
	case "IFS":
		return []string{" "}, true
	case "BASH_SOURCE":
		if len(args) > 0 {
			return args[:1], true
		}
	case "@", "*":
		if len(args) > 0 {
			return args[1:], true
		}
	}
	if name != "" && name[0] >= '0' && name[0] <= '9' {
		if n, err := strconv.Atoi(name); err == nil && n < len(args) {
			return args[n : n+1], true
		}
	}
	return []string{flow.Variable(name)}, false
}

func (w walker) subscript(f flow.Frame, p *syntax.ParamExp, values []string, known bool) []string {
	index := "0"
	if word, ok := p.Index.(*syntax.Word); ok {
		index = w.literal(f, word)
	} else if p.Index != nil {
		w.substitutionsIn(f, p.Index)
		index = flow.Unknown
	}
	if !known || index == "@" || index == "*" || p.Param.Value == "@" || p.Param.Value == "*" {
		return values
	}
	if n, err := strconv.Atoi(index); err == nil && n >= 0 && n < len(values) {
		return values[n : n+1]
	}
	return []string{flow.Unknown}
}

func (w walker) operate(f flow.Frame, p *syntax.ParamExp, values []string, known bool) []string {
	operand, value := w.literal(f, p.Exp.Word), strings.Join(values, " ")
	switch p.Exp.Op {
	case syntax.DefaultUnset, syntax.DefaultUnsetOrNull, syntax.AssignUnset, syntax.AssignUnsetOrNull:
		if known && value != "" || operand == "" {
			return values
		}
		if p.Exp.Op == syntax.AssignUnset || p.Exp.Op == syntax.AssignUnsetOrNull {
			f.Scope.Set(p.Param.Value, operand)
		}
		return []string{operand}
	case syntax.AlternateUnset, syntax.AlternateUnsetOrNull:
		return []string{operand}
	case syntax.ErrorUnset, syntax.ErrorUnsetOrNull:
		return values
	}
	if !known || strings.ContainsAny(operand, "*?[") {
		return []string{flow.Unknown}
	}
	switch p.Exp.Op {
	case syntax.RemSmallSuffix, syntax.RemLargeSuffix:
		return []string{strings.TrimSuffix(value, operand)}
	case syntax.RemSmallPrefix, syntax.RemLargePrefix:
		return []string{strings.TrimPrefix(value, operand)}
	case syntax.LowerAll:
		return []string{strings.ToLower(value)}
	}
	return []string{flow.Unknown}
}

// number returns the value of a plain number, absent if there is none, else -1.
func (w walker) number(f flow.Frame, expression syntax.ArithmExpr, absent int) int {
	if expression == nil {
		return absent
	}
	word, plain := expression.(*syntax.Word)
	if !plain {
		w.substitutionsIn(f, expression)
	} else if n, err := strconv.Atoi(w.literal(f, word)); err == nil {
		return n
	}
	return -1
}
