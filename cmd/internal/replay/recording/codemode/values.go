package codemode

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2/js"
)

// maxText bounds a text that a script builds by doubling it.
const maxText = 1 << 20

// value returns a text, number, truth value, list, object or function, or nil where only a run would tell.
func (r *reader) value(expr js.IExpr) any {
	if r.steps++; r.steps > maxSteps {
		return nil
	}
	switch expr := expr.(type) {
	case *js.Var:
		return r.values[declaration(expr)]
	case *js.LiteralExpr:
		return literal(expr)
	case *js.GroupExpr:
		return r.value(expr.X)
	case *js.TemplateExpr:
		return r.template(expr)
	case *js.BinaryExpr:
		if left, isText := r.value(expr.X).(string); isText && expr.Op == js.AddToken {
			return joined([]any{left, r.value(expr.Y)}, "")
		}
	case *js.ArrayExpr:
		items := make([]any, len(expr.List))
		for i, element := range expr.List {
			items[i] = r.value(element.Value)
		}
		return items
	case *js.ObjectExpr:
		return r.object(expr)
	case *js.DotExpr:
		return member(r.value(expr.X), expr.Y.String())
	case *js.IndexExpr:
		return member(r.value(expr.X), r.value(expr.Y))
	case *js.CallExpr:
		return r.joinedList(expr)
	case *js.ArrowFunc:
		return function{expr.Params, &expr.Body}
	case *js.FuncDecl:
		return function{expr.Params, &expr.Body}
	}
	return nil
}

func literal(expr *js.LiteralExpr) (value any) {
	if expr.TokenType == js.StringToken {
		return unescape(string(expr.Data[1 : len(expr.Data)-1]))
	}
	json.Unmarshal(expr.Data, &value) // What JSON cannot say stays unknown.
	return value
}

func (r *reader) key(name *js.PropertyName) string {
	switch {
	case name == nil || name.IsComputed():
		return ""
	case name.Literal.TokenType == js.StringToken:
		return literal(&name.Literal).(string)
	}
	return name.Literal.String()
}

func (r *reader) object(expr *js.ObjectExpr) map[string]any {
	members := map[string]any{}
	for _, property := range expr.List {
		value := r.value(property.Value)
		if spread, isObject := value.(map[string]any); isObject && property.Spread {
			maps.Copy(members, spread)
		} else if name := r.key(property.Name); name != "" {
			members[name] = value
		}
	}
	return members
}

func member(whole, key any) any {
	switch whole := whole.(type) {
	case map[string]any:
		name, _ := key.(string)
		return whole[name]
	case []any:
		if index, isNumber := key.(float64); isNumber && 0 <= index && index < float64(len(whole)) {
			return whole[int(index)]
		}
	}
	return nil
}

// plain keeps what the tools take: a text, or an object of texts, numbers, truth values and lists of texts.
func plain(input any) any {
	members, isObject := input.(map[string]any)
	if !isObject {
		return joined([]any{input}, "")
	}
	kept := map[string]any{}
	for name, value := range members {
		words, isList := value.([]any)
		if !isList {
			words = []any{value}
		}
		if joined(words, "") != nil {
			kept[name] = value
		}
	}
	return kept
}

func (r *reader) template(expr *js.TemplateExpr) any {
	read := unescape
	if tag, isMember := expr.Tag.(*js.DotExpr); isMember && tag.X.String() == "String" && tag.Y.String() == "raw" {
		read = func(text string) string { return text }
	} else if expr.Tag != nil {
		return nil
	}
	var parts []any
	for _, part := range expr.List {
		parts = append(parts, read(string(part.Value[1:len(part.Value)-len("${")])), r.value(part.Expr))
	}
	return joined(append(parts, read(string(expr.Tail[1:len(expr.Tail)-1]))), "")
}

func (r *reader) joinedList(call *js.CallExpr) any {
	method, isMethod := call.X.(*js.DotExpr)
	if !isMethod || method.Y.String() != "join" || len(call.Args.List) != 1 {
		return nil
	}
	items, isList := r.value(method.X).([]any)
	separator, isText := r.value(call.Args.List[0].Value).(string)
	if !isList || !isText {
		return nil
	}
	return joined(items, separator)
}

func joined(parts []any, separator string) any {
	texts, size := make([]string, len(parts)), 0
	for i, part := range parts {
		switch part.(type) {
		case string, float64, bool:
			texts[i] = fmt.Sprint(part)
		default:
			return nil
		}
		if size += len(texts[i]) + len(separator); size > maxText {
			return nil
		}
	}
	return strings.Join(texts, separator)
}

var escape = regexp.MustCompile(
	`(?s)\\(?:(?:u[[:xdigit:]]{4}\\)*u[[:xdigit:]]{4}|u\{[[:xdigit:]]+\}|x[[:xdigit:]]{2}|\r\n|.)`,
)

func unescape(text string) string {
	return escape.ReplaceAllStringFunc(text, func(sequence string) (meant string) {
		if json.Unmarshal([]byte(`"`+sequence+`"`), &meant) == nil {
			return meant
		}
		if code, err := strconv.ParseInt(strings.Trim(sequence[2:], "{}"), 16, 32); err == nil {
			return string(rune(code))
		}
		return strings.TrimLeft(sequence[1:], "\r\n")
	})
}
