package author

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/focus-guard/focus-guard/engine/internal/layer"
	"github.com/focus-guard/focus-guard/engine/internal/pack"
	"github.com/focus-guard/focus-guard/engine/internal/script"
)

// Check returns the names of the layers in force and every fault found in them.
// It reads an untrusted workspace's layer too, but runs none of it.
func (r *Rules) Check() (layers []string, faults []error) {
	problems := check(r.layers, script.Language{})
	if r.Untrusted() != "" {
		onDisk := r.stack(func() layer.Layer { return layer.ReadWorkspace(r.workspace) })
		problems = append(problems, check(onDisk, unrun{layers: onDisk})...)
	}
	for _, own := range r.layers {
		layers = append(layers, own.Name)
	}
	return layers, asErrors(pack.Sorted(problems))
}

func check(layers []layer.Layer, language pack.Language) []layer.Problem {
	inspection := pack.Inspect(layers, language)
	l := newLinter(inspection, layers)
	l.compareLanguages(layers)
	l.findIdleCopies()
	for _, file := range l.files {
		l.lint(file)
	}
	for _, own := range layers {
		for _, file := range testFiles(own) {
			_, problems := compileTest(file, (&bench{}).predeclared())
			l.found = append(l.found, problems...)
		}
	}
	return append(l.found, inspection.Problems...)
}

// unrun learns the statutes' names by reading the files, not by running them.
type unrun struct {
	script.Language
	layers []layer.Layer
}

func (u unrun) Declare(_ *pack.Pack, scripts []string) (found pack.Declarations) {
	files := map[string]layer.File{}
	for _, own := range u.layers {
		maps.Copy(files, own.Contents())
	}
	for _, name := range scripts {
		parsed := parse(files["rules/"+name], u.Predeclared())
		for call := range nodes[*syntax.CallExpr](parsed) {
			if point, extension := extensionIn(call); extension != "" {
				found.Extensions = append(found.Extensions, pack.Declared{Kind: point, Name: extension, Script: name})
			}
			if predeclared(call.Fn) != "statute" {
				continue
			}
			statute, known := literal(argument(call, 0, "name"))
			if !known {
				return pack.Declarations{} // so no name is called unknown
			}
			isCore := isNamed(argument(call, -1, "core"), "True")
			found.Statutes = append(found.Statutes, pack.Statute{Name: statute, Script: name, Core: isCore})
		}
	}
	return found
}

// extensionIn reads a call of extension, or of the rule API's condition. name is "" for any other.
func extensionIn(call *syntax.CallExpr) (point, name string) {
	switch {
	case predeclared(call.Fn) == "extension":
		point, _ = literal(argument(call, 0, "point"))
		name, _ = literal(argument(call, 1, "name"))
	case isNamed(call.Fn, "condition"):
		point = "condition"
		name, _ = literal(argument(call, 0, "name"))
	}
	return point, name
}

// linter finds what would otherwise show only when a rule runs.
type linter struct {
	inspection  *pack.Inspection
	predeclared starlark.StringDict
	files       []*syntax.File
	// messages maps each key to its text in each language.
	messages map[string]map[string]pack.Entry
	// builtIn holds the paths of the built-in files.
	builtIn map[string]bool
	// addedFields holds the names that other files give to fields of structs, since they may describe an event anew.
	addedFields []string
	found       []layer.Problem
}

func newLinter(inspection *pack.Inspection, layers []layer.Layer) *linter {
	l := &linter{
		inspection: inspection, predeclared: script.Language{}.Predeclared(),
		messages: map[string]map[string]pack.Entry{}, builtIn: map[string]bool{},
	}
	if len(layers) > 0 && layers[0].Name == layer.Builtin().Name {
		for _, file := range layers[0].Contents() {
			l.builtIn[file.Path] = true
		}
	}
	for _, message := range inspection.Messages() {
		language, key := message.Keys[0], message.Keys[1]
		if l.messages[key] == nil {
			l.messages[key] = map[string]pack.Entry{}
		}
		l.messages[key][language] = message
	}
	for name, file := range inspection.Scripts {
		parsed := parse(file, l.predeclared)
		l.files = append(l.files, parsed)
		if !l.builtIn[file.Path] && (inspection.StandsInForOriginal(name) || len(l.builtIn) == 0) {
			l.addedFields = append(l.addedFields, structFields(parsed)...)
		}
	}
	return l
}

func structFields(file *syntax.File) (fields []string) {
	for call := range nodes[*syntax.CallExpr](file) {
		if predeclared(call.Fn) == "struct" || isNamed(call.Fn, "dict") {
			names, _ := keywords(call)
			fields = append(fields, names...)
		}
	}
	return fields
}

func (l *linter) report(at layer.Position, format string, args ...any) {
	l.found = append(l.found, layer.Problem{Position: at, Message: fmt.Sprintf(format, args...)})
}

func (l *linter) compareLanguages(layers []layer.Layer) {
	languages := l.languages()
	for key, versions := range l.messages {
		firstLanguage := slices.Min(slices.Collect(maps.Keys(versions)))
		first := versions[firstLanguage]
		if len(languages) > 0 && !slices.Contains(languages, firstLanguage) {
			l.report(first.At, "message %s is in no language; name the file %s.toml",
				key, strings.Join(languages, ".toml or "))
			continue
		}
		for _, language := range languages {
			other, exists := versions[language]
			if !exists && l.builtIn[first.At.File] { // an author's own message may be in one language
				l.report(first.At, "message %s is missing from %s.toml", key, language)
			}
			want, got := placeholders(first), placeholders(other)
			if exists && !slices.Equal(want, got) && !isExcused(layers, other.At) {
				const differs = "message %s has the placeholders %v, but %v in %s"
				const mend = " (if that is meant, end the line with " + excuse + ")"
				l.report(other.At, differs+mend, key, got, want, first.At)
			}
		}
	}
}

// languages returns those that the language setting offers.
func (l *linter) languages() []string {
	return slices.DeleteFunc(l.inspection.Choices("language"), func(choice string) bool { return choice == "auto" })
}

// excuse marks a translation whose placeholders differ.
const excuse = "# differs on purpose"

func isExcused(layers []layer.Layer, at layer.Position) bool {
	for _, own := range layers {
		for _, file := range own.Contents() {
			if file.Path != at.File {
				continue
			}
			lines := strings.Split(file.Text, "\n")
			if at.Line > 0 && at.Line <= len(lines) && strings.Contains(lines[at.Line-1], excuse) {
				return true
			}
		}
	}
	return false
}

// placeholders returns the sorted names in a message's braces.
func placeholders(message pack.Entry) (names []string) {
	text, _ := message.Value.(string)
	for _, piece := range strings.Split(text, "{")[1:] {
		name, _, closed := strings.Cut(piece, "}")
		if closed && name != "" && strings.Trim(strings.ToLower(name), "abcdefghijklmnopqrstuvwxyz_0123456789") == "" {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
