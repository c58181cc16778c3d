package shell

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/starlib"
	"github.com/focus-guard/focus-guard/starlib/shell/internal/recipes"
)

func plan(
	thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
) (starlark.Value, error) {
	var syntax, text string
	var words starlib.Strings
	var variables *starlark.Dict
	var include starlark.Callable
	failure := starlark.UnpackArgs(b.Name(), args, kwargs,
		"syntax", &syntax, "text", &text, "words", &words, "variables", &variables, "include", &include)
	if failure != nil {
		return nil, failure
	}
	request := recipes.Request{Text: text, Words: words, Variables: stringsOf(variables)}
	request.Include = func(name string) (string, bool) {
		found, err := starlark.Call(thread, include, starlark.Tuple{starlark.String(name)}, nil)
		failure = cmp.Or(failure, err)
		return starlark.AsString(found)
	}
	var planned recipes.Plan
	switch syntax {
	case "make":
		planned = recipes.Make(request)
	case "just":
		planned = recipes.Just(request)
	default:
		return nil, fmt.Errorf("%s: unknown syntax %q, want make or just", b.Name(), syntax)
	}
	steps := make([]starlark.Value, len(planned.Steps))
	for i, step := range planned.Steps {
		steps[i] = starlark.Tuple{starlark.String(step.Task), starlark.String(step.Text)}
	}
	fields := starlark.StringDict{"steps": starlark.NewList(steps), "cut": starlark.Bool(planned.Cut)}
	return starlib.Struct(fields), failure
}

func stringsOf(dict *starlark.Dict) map[string]string {
	texts := make(map[string]string, dict.Len())
	for key, value := range dict.Entries() {
		name, _ := starlark.AsString(key)
		texts[name], _ = starlark.AsString(value)
	}
	return texts
}

// manifest uses encoding/json because Starlark's decoder has no limit on depth.
func manifest(text string) starlark.Value {
	var fields map[string]any
	if json.Unmarshal([]byte(text), &fields) != nil {
		return starlark.None
	}
	name, _ := fields["name"].(string)
	table, _ := fields["scripts"].(map[string]any)
	scripts := starlark.NewDict(len(table))
	for _, key := range slices.Sorted(maps.Keys(table)) {
		if script, ok := table[key].(string); ok {
			_ = scripts.SetKey(starlark.String(key), starlark.String(script)) // strings always hash
		}
	}
	return starlib.Struct(starlark.StringDict{
		"name": starlark.String(name), "scripts": scripts, "workspaces": starlib.List(workspaces(fields["workspaces"])),
	})
}

// workspaces reads a list of patterns, which may stand under the key "packages".
func workspaces(value any) (patterns []string) {
	if table, ok := value.(map[string]any); ok {
		value = table["packages"]
	}
	list, _ := value.([]any)
	for _, element := range list {
		if pattern, ok := element.(string); ok {
			patterns = append(patterns, pattern)
		}
	}
	return patterns
}
