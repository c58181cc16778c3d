package edit

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
	"go.yaml.in/yaml/v3"
)

// format adds one entry to a text, reads it back, and takes it out again.
type format struct {
	add, remove func(text string) (string, error)
	read        func(text string) any
}

const value = `C:\张 三's "<home>" # x`

func editJSON(text string, change func(*JSON)) (string, error) {
	doc, err := ParseJSON(text)
	if err != nil {
		return "", err
	}
	change(doc)
	return doc.Text()
}

var jsonFormat = format{
	add:    func(text string) (string, error) { return editJSON(text, func(doc *JSON) { doc.Set("a.b.c", value) }) },
	remove: func(text string) (string, error) { return editJSON(text, func(doc *JSON) { doc.Delete("a.b.c") }) },
	read: func(text string) any {
		var doc map[string]any
		json.Unmarshal([]byte(text), &doc)
		return tableAt(doc, toml.Key{"a", "b"})["c"]
	},
}

var table = toml.Key{"a", "/b.json:0"}

var tomlFormat = format{
	add:    func(text string) (string, error) { return SetTable(text, table, map[string]any{"c": value}) },
	remove: func(text string) (string, error) { return DeleteTable(text, table) },
	read: func(text string) any {
		doc, _ := decodeTOML(text)
		return tableAt(doc, table)["c"]
	},
}

var yamlFormat = format{
	add:    func(text string) (string, error) { return SetItem(text, "mine", map[string]any{"c": value}) },
	remove: func(text string) (string, error) { return DeleteItem(text, "mine") },
	read: func(text string) any {
		var items []any
		yaml.Unmarshal([]byte(text), &items)
		for _, item := range items {
			if fields, _ := item.(map[string]any); fields["c"] == value {
				return value
			}
		}
		return nil
	},
}

var samples = []struct {
	format
	texts []string
}{
	{jsonFormat, []string{
		"{}\n", `{"x":1}`, "\n {\n\t\"n\": 12345678901234567890.10,\n\t\"s\": \"\\u00e9 }\"\n}\n\n",
		"{\n    \"a\": {\n        \"b\": { \"d\": [1, 2] }\n    },\n    \"z\": null\n}\n",
	}},
	{tomlFormat, []string{
		"", "# only a comment\n", "x = 1 # why\n\n[a.other]\nk = 'v'\n\n# the end\n", "[a]\nk = 1\n\n\n",
		"s = '''\n[not.a.header]\n'''\nlist = [\n  [1],\n]\n", "[[a.list]]\nk = 1\n",
	}},
	{yamlFormat, []string{
		"# a comment\n[]\n", "- id: x\n  config: !!js process.env.X ?? 1\n# the end\n", "---\n  - id: x\n",
		"[{id: x}, {id: y}]\n", "[\n  {id: x}\n]\n", "[] # none yet\n",
	}},
}

func TestAddingAndRemovingLeavesEveryOtherByte(t *testing.T) {
	for _, sample := range samples {
		for _, text := range sample.texts {
			for _, text := range []string{text, strings.ReplaceAll(text, "\n", "\r\n")} {
				added, err := sample.add(text)
				if err != nil || sample.read(added) != value {
					t.Errorf("adding to %q: %q, %v", text, added, err)
					continue
				}
				if strings.Contains(text, "\r\n") && strings.Count(added, "\n") != strings.Count(added, "\r\n") {
					t.Errorf("mixed line endings: %q", added)
				}
				if again, err := sample.add(added); again != added {
					t.Errorf("adding twice to %q: %q, %v", text, again, err)
				}
				if removed, err := sample.remove(added); removed != text {
					t.Errorf("removing from %q: got %q, %v; want %q", added, removed, err, text)
				}
			}
		}
	}
}

func TestWhatCannotBeEditedIsRefused(t *testing.T) {
	for _, c := range []struct {
		format
		text, want string
	}{
		{jsonFormat, "{\n// a comment\n}", "line 2 is not valid JSON"},
		{jsonFormat, `[]`, "not a JSON object"},
		{jsonFormat, `{"a": [1]}`, "a is not an object"},
		{jsonFormat, `{"a": {}, "a": {}}`, "occurs twice"},
		{tomlFormat, "x = \n", "line 1"},
		{tomlFormat, "a = { other = 1 }\n", "not inline"},
		{tomlFormat, "[a]\n\"/b.json:0\" = { c = 1 }\n", "remove it by hand"},
		{yamlFormat, "a: 1\n", "not a YAML list"},
		{yamlFormat, "- [\n", "line 1"},
		{yamlFormat, "- a\n---\n- b\n", "one YAML document"},
	} {
		if got, err := c.add(c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %q, %v; want an error with %q", c.text, got, err, c.want)
		}
	}
}

func TestTablesThatCameLaterSurvive(t *testing.T) {
	added, _ := tomlFormat.add("x = 1\n")
	const later = "\n# trusted today\n[projects.p]\nk = 1\n"
	if got, err := tomlFormat.remove(added + "\n[a.\"/b.json:0\".env]\nK = 'v'\n" + later); got != "x = 1\n"+later {
		t.Errorf("got %q, %v", got, err)
	}
}

func FuzzEdit(f *testing.F) {
	for _, sample := range samples {
		for _, text := range sample.texts {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, sample := range samples {
			added, err := sample.add(text)
			if err != nil {
				continue
			}
			if got := sample.read(added); !reflect.DeepEqual(got, value) {
				t.Errorf("adding to %q gave %q, which reads as %v", text, added, got)
			}
			if removed, err := sample.remove(added); err == nil && sample.read(removed) != nil {
				t.Errorf("removing from %q gave %q", added, removed)
			}
		}
	})
}
