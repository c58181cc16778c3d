package pack

import (
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/focus-guard/focus-guard/engine/internal/layer"
	"github.com/focus-guard/focus-guard/internal/spelling"
)

// Dialect is the Starlark of rule files: no recursion and no while, so that
// every loop is a visible one.
var Dialect = &syntax.FileOptions{Set: true}

// compilation merges layers into the blobs of a pack.
type compilation struct {
	language Language
	prepared prepared
	blobs    map[string][]byte
	found    problems

	scripts  map[string]layer.File
	defaults *node
	configs  []*node
	profiles *node
	messages *node
	tables   *node
	statutes []Statute
	state    []Declared

	// height says how far above the foundation lies the layer that gave each script.
	height map[string]int
	// original holds the paths of the foundation's scripts.
	original map[string]bool
	// extensions lists the names declared at each point.
	extensions map[string][]string

	// lacking is set where a script was left out, whose names others may still use.
	lacking bool
	// authority is nil where there is no organisation's layer.
	authority *authority
}

func compile(layers []layer.Layer, language Language, earlier prepared) *compilation {
	c := &compilation{
		language:   language,
		prepared:   earlier,
		blobs:      map[string][]byte{},
		scripts:    map[string]layer.File{},
		height:     map[string]int{},
		original:   map[string]bool{},
		extensions: map[string][]string{},
		defaults:   newTable(nowhere),
		profiles:   newTable(nowhere),
		messages:   newTable(nowhere),
		tables:     newTable(nowhere),
	}
	foundation := layer.FoundationOf(layers)
	for at, l := range inMergeOrder(layers) {
		height := at - foundation
		c.lacking = c.lacking || l.LacksScript
		if l.IsOrganisation() {
			c.authority = &authority{height: height, messages: newTable(nowhere)}
		}
		c.addLayer(l, height)
		if l.IsOrganisation() {
			c.takeCharge(l)
		}
	}
	c.compileScripts()
	c.compileMessages()
	c.compileTables()
	if len(c.found) == 0 {
		c.compileDeclarations()
	}
	c.checkChoicesOfRows()
	if c.authority != nil {
		c.addSubjectSettings()
	}
	c.compileSettings()
	return c
}

func (c *compilation) addLayer(l layer.Layer, height int) {
	c.found = slices.AppendSeq(c.found, maps.Values(l.Unreadable))
	files := l.Contents()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if path.Ext(name) == ".star" {
			c.addScript(name, files[name], height)
			continue
		}
		document := c.prepared.document(l, files[name], &c.found)
		kind, stem := kindOf(name)
		switch {
		case c.isSubject(height):
			c.addSubjectDocument(kind, stem, document)
		case l.IsOrganisation():
			c.authority.note(kind, stem, document)
			fallthrough
		default:
			c.addDocument(kind, stem, document, height <= 0)
		}
	}
}

func (c *compilation) addScript(name string, file layer.File, height int) {
	name, isRule := strings.CutPrefix(name, layer.RulesDir+"/")
	if !isRule || strings.HasSuffix(name, "_test.star") || c.isSubject(height) && !c.admitsScript(name, file) {
		return
	}
	c.scripts[name], c.height[name] = file, height
	c.original[name] = c.original[name] || height == 0
}

// documentKind is what a TOML file holds, which its name tells.
type documentKind int

const (
	configDocument documentKind = iota
	profileDocument
	defaultsDocument
	messagesDocument
	rowsDocument
)

func kindOf(name string) (kind documentKind, stem string) {
	inRules, isRule := strings.CutPrefix(name, layer.RulesDir+"/")
	stem = strings.TrimSuffix(path.Base(name), ".toml")
	switch {
	case name == layer.ConfigFile:
		return configDocument, stem
	case !isRule:
		return profileDocument, stem
	case stem == "settings" || liesIn(inRules, "settings"):
		return defaultsDocument, stem
	case liesIn(inRules, "messages"):
		return messagesDocument, stem
	}
	return rowsDocument, stem
}

func (c *compilation) addDocument(kind documentKind, stem string, document *node, mayDeclare bool) {
	switch kind {
	case configDocument:
		c.configs = append(c.configs, document)
	case profileDocument:
		c.profiles.children[stem] = c.profiles.children[stem].overlaid(document)
	case defaultsDocument:
		c.addDefaults(document, mayDeclare)
	case messagesDocument:
		c.messages.children[stem] = c.messages.children[stem].overlaid(document)
	case rowsDocument:
		c.addRows(document)
	}
}

// liesIn reports whether a file is below a folder of that name, at any depth.
func liesIn(file, folder string) bool { return strings.Contains("/"+file, "/"+folder+"/") }

func (c *compilation) compileScripts() {
	predeclared := c.language.Predeclared()
	for name, file := range c.scripts {
		script := c.prepared.script(file, predeclared)
		if script.err != nil {
			for _, problem := range ScriptProblems(file, script.err) {
				c.found.add(problem.Position, "%s", c.withSuggestion(problem.Message))
			}
			continue
		}
		for _, load := range script.loads {
			if !c.hasScript(load.label) {
				c.found.add(load.at, "cannot load %q: no such rule file%s", load.label, c.suggestScript(load.label))
			}
		}
		c.blobs[scriptBlob+name] = script.bytecode
	}
}

// ScriptProblems gives the lines of an error from compiling file.
func ScriptProblems(file layer.File, err error) []layer.Problem {
	var found problems
	if list, ok := errors.AsType[resolve.ErrorList](err); ok {
		for _, each := range list {
			found.add(layer.Position{File: file.Path, Line: int(each.Pos.Line)}, "%s", each.Msg)
		}
	} else if syntaxErr, ok := errors.AsType[syntax.Error](err); ok {
		found.add(layer.Position{File: file.Path, Line: int(syntaxErr.Pos.Line)}, "%s", syntaxErr.Msg)
	} else {
		found.add(layer.Position{File: file.Path}, "%v", err)
	}
	return found
}

// withSuggestion adds what the resolver cannot: it knows only a file's own names.
func (c *compilation) withSuggestion(message string) string {
	name, undefined := strings.CutPrefix(message, "undefined: ")
	if !undefined || strings.Contains(name, " ") {
		return message
	}
	return message + spelling.Suggest(name, append(starlark.Universe.Keys(), c.language.Predeclared().Keys()...))
}

func (c *compilation) hasScript(label string) bool {
	name, ok := strings.CutPrefix(label, "//")
	_, exists := c.scripts[name]
	return ok && exists
}

func (c *compilation) suggestScript(label string) string {
	var labels []string
	for name := range c.scripts {
		labels = append(labels, "//"+name)
	}
	return spelling.Suggest(label, labels)
}

// compileMessages stores each message apart: an event says one or none.
func (c *compilation) compileMessages() {
	for language, messages := range c.messages.all() {
		for key, message := range messages.all() {
			text, ok := message.value.(string)
			if !ok {
				c.found.add(message.at(), "message %s is %s, but must be a string", key, message.typeName())
			}
			c.blobs[messageBlob+language+"/"+key] = append([]byte{}, text...)
		}
	}
	c.blobs[languagesBlob] = []byte(strings.Join(c.messages.keys(), " "))
}
