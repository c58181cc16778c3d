package edit

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/pretty"
)

// JSON is a document whose top level is an object. Its paths are keys and
// indexes joined by dots. After a failed change it makes no others, and Text
// returns the error.
type JSON struct {
	text string
	// plain is text with spaces for its comments and trailing commas, so that every offset holds in both.
	plain string
	err   error
}

// ParseJSON reads an empty text as an empty object.
func ParseJSON(text string) (*JSON, error) { return parseJSON(text, text) }

// ParseJSONC is ParseJSON for a host that allows comments and trailing commas. They are kept.
func ParseJSONC(text string) (*JSON, error) {
	plain := withoutComments(text)
	if len(plain) != len(text) {
		return nil, errors.New("a comment in it is never closed")
	}
	return parseJSON(text, plain)
}

func withoutComments(text string) string { return string(pretty.Spec([]byte(text))) }

func parseJSON(text, plain string) (*JSON, error) {
	if strings.TrimSpace(text) == "" {
		text, plain = "", ""
	}
	if strings.TrimSpace(plain) == "" {
		text = endLine(text) + "{}" + lineEnding(text)
		plain = withoutComments(text)
	}
	var top any
	if err := json.Unmarshal([]byte(plain), &top); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return nil, fmt.Errorf("line %d is not valid JSON: %w", 1+strings.Count(text[:syntax.Offset], "\n"), err)
		}
		return nil, err
	}
	if _, ok := top.(map[string]any); !ok {
		return nil, errors.New("its top level is not a JSON object")
	}
	return &JSON{text: text, plain: plain}, nil
}

// Text returns the document as it now stands.
func (doc *JSON) Text() (string, error) { return doc.text, doc.err }

// Get returns the value at path, or the whole document for "".
func (doc *JSON) Get(path string) gjson.Result {
	if path != "" {
		return gjson.Get(doc.plain, path)
	}
	raw := strings.TrimSpace(doc.plain)
	return gjson.Result{Type: gjson.JSON, Raw: raw, Index: strings.Index(doc.plain, raw)}
}

// Set puts value at path, making the objects above it.
func (doc *JSON) Set(path string, value any) {
	if !doc.unambiguous(path) {
		return
	}
	if old := doc.Get(path); old.Exists() {
		if raw := doc.format(value, depth(path)); !reflect.DeepEqual(old.Value(), gjson.Parse(raw).Value()) {
			doc.replace(old.Index, end(old), raw)
		}
		return
	}
	parent, key := split(path)
	if doc.container(parent, struct{}{}, gjson.Result.IsObject, "an object") {
		doc.insert(parent, doc.format(key, 0)+": "+doc.format(value, depth(path)))
	}
}

// Append adds value to the end of the array at path, making it if need be.
func (doc *JSON) Append(path string, value any) {
	if doc.unambiguous(path) && doc.container(path, []any{}, gjson.Result.IsArray, "an array") {
		doc.insert(path, doc.format(value, depth(path)+1))
	}
}

// Delete removes the value at path, and the containers that this leaves with not even a comment.
func (doc *JSON) Delete(path string) {
	value := doc.Get(path)
	if !value.Exists() || !doc.unambiguous(path) {
		return
	}
	parent, _ := split(path)
	doc.remove(doc.Get(parent), value)
	switch holder := doc.Get(parent); {
	case strings.TrimSpace(doc.text[holder.Index+1:end(holder)-1]) != "":
	case parent != "":
		doc.Delete(parent)
	default:
		doc.replace(holder.Index, end(holder), "{}")
	}
}

// remove takes a member out, with the space before it and one comma: its own, or else that of the member before.
func (doc *JSON) remove(holder, value gjson.Result) {
	start := value.Index
	for key, member := range holder.ForEach {
		if holder.IsObject() && member.Index == value.Index {
			start = key.Index
		}
	}
	commaBefore := len(strings.TrimRight(doc.plain[:start], space)) - 1
	commaAfter, hasOwnComma := doc.commaAfter(end(value))
	if hasOwnComma {
		doc.replace(commaAfter, commaAfter+1, "")
	}
	from := len(strings.TrimRight(doc.text[:start], space))
	// What follows on the member's line must not slide into a comment that ends the line above.
	restOfLine, _, _ := strings.Cut(doc.text[end(value):], "\n")
	if doc.plain[from-1] == ' ' && strings.TrimSpace(restOfLine) != "" {
		from = start
	}
	doc.replace(from, end(value), "")
	if !hasOwnComma && doc.text[commaBefore] == ',' {
		doc.replace(commaBefore, commaBefore+1, "")
	}
}

// commaAfter finds the comma that follows a value, be it a trailing one.
func (doc *JSON) commaAfter(valueEnd int) (at int, found bool) {
	gap := len(doc.plain[valueEnd:]) - len(strings.TrimLeft(doc.plain[valueEnd:], space+","))
	at = strings.IndexByte(withoutComments(doc.text[valueEnd:valueEnd+gap]), ',')
	return valueEnd + at, at >= 0
}

func (doc *JSON) replace(from, to int, text string) {
	if doc.err == nil {
		doc.text = doc.text[:from] + text + doc.text[to:]
		doc.plain = withoutComments(doc.text)
	}
}

func (doc *JSON) container(path string, empty any, is func(gjson.Result) bool, kind string) bool {
	if doc.Get(path).Type == gjson.Null {
		doc.Set(path, empty)
	}
	if doc.err == nil && !is(doc.Get(path)) {
		doc.err = fmt.Errorf("%s is not %s", path, kind)
	}
	return doc.err == nil
}

// unambiguous refuses a key that occurs twice: a host reads the last, and the edit would go to the first.
func (doc *JSON) unambiguous(path string) bool {
	for at := path; at != "" && doc.err == nil; {
		parent, key := split(at)
		count := 0
		for name := range doc.Get(parent).ForEach {
			if name.Str == key {
				count++
			}
		}
		if count > 1 {
			doc.err = fmt.Errorf("the key %s occurs twice", at)
		}
		at = parent
	}
	return doc.err == nil
}

// insert adds a last member in the document's own layout, after any comment on the member before.
func (doc *JSON) insert(path, member string) {
	holder := doc.Get(path)
	closer := end(holder) - 1
	lastValueEnd := len(strings.TrimRight(doc.plain[:closer], space))
	lastTextEnd := len(strings.TrimRight(doc.text[:closer], space))
	member = doc.newLine(depth(path)+1) + member
	if inside(holder) == "" {
		doc.replace(lastTextEnd, closer, member+doc.newLine(depth(path)))
	} else if _, trailing := doc.commaAfter(lastValueEnd); trailing {
		doc.replace(lastTextEnd, lastTextEnd, member+",")
	} else {
		doc.replace(lastValueEnd, lastTextEnd, ","+doc.text[lastValueEnd:lastTextEnd]+member)
	}
}

func (doc *JSON) format(value any, depth int) string {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", doc.indent())
	if err := encoder.Encode(value); err != nil {
		doc.err = err
	}
	return strings.ReplaceAll(strings.TrimSpace(out.String()), "\n", doc.newLine(depth))
}

func (doc *JSON) newLine(depth int) string {
	return lineEnding(doc.text) + strings.Repeat(doc.indent(), depth)
}

// indent is that of the first indented key.
func (doc *JSON) indent() string {
	for line := range strings.Lines(doc.plain) {
		if rest := strings.TrimLeft(line, " \t"); len(rest) < len(line) && strings.HasPrefix(rest, `"`) {
			return line[:len(line)-len(rest)]
		}
	}
	return "  "
}

const space = " \t\r\n"

func end(value gjson.Result) int { return value.Index + len(value.Raw) }

func inside(container gjson.Result) string {
	return strings.TrimSpace(container.Raw[1 : len(container.Raw)-1])
}

func split(path string) (parent, key string) {
	dot := strings.LastIndexByte(path, '.')
	return path[:max(dot, 0)], path[dot+1:]
}

func depth(path string) int {
	if path == "" {
		return 0
	}
	return 1 + strings.Count(path, ".")
}
