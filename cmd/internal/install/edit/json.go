package edit

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"
)

// JSON is a document whose top level is an object. Its paths are keys and
// indexes joined by dots. After a failed change it makes no others, and Text
// returns the error.
type JSON struct {
	text string
	err  error
}

// ParseJSON reads an empty text as an empty object.
func ParseJSON(text string) (*JSON, error) {
	if strings.TrimSpace(text) == "" {
		return &JSON{text: "{}\n"}, nil
	}
	var top any
	if err := json.Unmarshal([]byte(text), &top); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return nil, fmt.Errorf("line %d is not valid JSON: %w", 1+strings.Count(text[:syntax.Offset], "\n"), err)
		}
		return nil, err
	}
	if _, ok := top.(map[string]any); !ok {
		return nil, errors.New("its top level is not a JSON object")
	}
	return &JSON{text: text}, nil
}

// Text returns the document as it now stands.
func (doc *JSON) Text() (string, error) { return doc.text, doc.err }

// Get returns the value at path, or the whole document for "".
func (doc *JSON) Get(path string) gjson.Result {
	if path != "" {
		return gjson.Get(doc.text, path)
	}
	raw := strings.TrimSpace(doc.text)
	return gjson.Result{Type: gjson.JSON, Raw: raw, Index: strings.Index(doc.text, raw)}
}

// Set puts value at path, making the objects above it.
func (doc *JSON) Set(path string, value any) {
	if !doc.unambiguous(path) {
		return
	}
	if old := doc.Get(path); old.Exists() {
		if raw := doc.format(value, depth(path)); !reflect.DeepEqual(old.Value(), gjson.Parse(raw).Value()) {
			doc.text, doc.err = sjson.SetRaw(doc.text, path, raw)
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

// Delete removes the value at path, and the containers that this empties.
func (doc *JSON) Delete(path string) {
	if !doc.Get(path).Exists() || !doc.unambiguous(path) {
		return
	}
	doc.text, doc.err = sjson.Delete(doc.text, path)
	parent, _ := split(path)
	switch holder := doc.Get(parent); {
	case inside(holder) != "":
	case parent != "":
		doc.Delete(parent)
	default:
		doc.text = strings.Replace(doc.text, holder.Raw, "{}", 1)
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

// insert adds a last member in the document's own layout, which sjson would not follow.
func (doc *JSON) insert(path, member string) {
	holder := doc.Get(path)
	closer := holder.Index + len(holder.Raw) - 1
	head := strings.TrimRight(doc.text[:closer], " \t\r\n")
	member = doc.newLine(depth(path)+1) + member
	if inside(holder) == "" {
		doc.text = head + member + doc.newLine(depth(path)) + doc.text[closer:]
	} else {
		doc.text = head + "," + member + doc.text[len(head):]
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
	for line := range strings.Lines(doc.text) {
		if rest := strings.TrimLeft(line, " \t"); len(rest) < len(line) && strings.HasPrefix(rest, `"`) {
			return line[:len(line)-len(rest)]
		}
	}
	return "  "
}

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
