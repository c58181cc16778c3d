package pack

import (
	"bytes"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/focus-guard/focus-guard/internal/spelling"
)

// Dialect is the Starlark of rule files: no recursion and no while, so that
// every loop is a visible one.
var Dialect = &syntax.FileOptions{Set: true}

// compilation merges layers into the blobs of a pack.
type compilation struct {
	language Language
	blobs    map[string][]byte
	found    problems

	scripts  map[string]File
	defaults *node
	configs  []*node
	profiles *node
	messages *node
	tables   *node
	statutes []Statute

	// height is the place in the stack of the layer that gave each script.
	height map[string]int
	// original holds the paths of the lowest layer's scripts.
	original map[string]bool
	moves    map[string]move
	// extensions lists the names declared at each point.
	extensions map[string][]string
}

// compileLayers leaves out each layer that does not load on those beneath it.
func compileLayers(layers []Layer, language Language) (*compilation, []Rejection) {
	if whole := compile(layers, language); len(whole.found) == 0 {
		return whole, nil
	}
	var accepted []Layer
	var rejections []Rejection
	standing := compile(nil, language)
	for _, layer := range layers {
		if attempt := compile(append(accepted, layer), language); len(attempt.found) > 0 {
			rejections = append(rejections, Rejection{layer.Name, layer.Digest(), attempt.found.sorted()})
		} else {
			accepted, standing = append(accepted, layer), attempt
		}
	}
	return standing, rejections
}

func compile(layers []Layer, language Language) *compilation {
	c := &compilation{
		language:   language,
		blobs:      map[string][]byte{},
		scripts:    map[string]File{},
		height:     map[string]int{},
		original:   map[string]bool{},
		extensions: map[string][]string{},
		defaults:   newTable(nowhere),
		profiles:   newTable(nowhere),
		messages:   newTable(nowhere),
		tables:     newTable(nowhere),
	}
	for height, layer := range layers {
		c.addLayer(layer, height)
	}
	c.compileScripts()
	c.compileMoves()
	c.compileMessages()
	c.compileTables()
	if len(c.found) == 0 {
		c.compileDeclarations()
	}
	c.checkChoicesOfRows()
	c.compileSettings()
	return c
}

func (c *compilation) addLayer(layer Layer, height int) {
	if layer.unreadable != nil {
		c.found.add(Position{}, "%v", layer.unreadable)
	}
	files := layer.Contents()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file := files[name]
		inRules, isRule := strings.CutPrefix(name, rulesDir+"/")
		if path.Ext(name) == ".star" {
			if isRule && !strings.HasSuffix(name, "_test.star") {
				c.scripts[inRules], c.height[inRules] = file, height
				c.original[inRules] = c.original[inRules] || height == 0
			}
			continue
		}
		document := parseTOML(file, &c.found)
		stem := strings.TrimSuffix(path.Base(name), ".toml")
		switch {
		case name == configFile:
			c.configs = append(c.configs, document)
		case !isRule:
			c.profiles.children[stem] = c.profiles.children[stem].overlaid(document)
		case inRules == movedFile:
			c.addMoves(document, height)
		case stem == "settings" || liesIn(inRules, "settings"):
			c.addDefaults(document, height == 0)
		case liesIn(inRules, "messages"):
			c.messages.children[stem] = c.messages.children[stem].overlaid(document)
		default:
			c.addRows(document)
		}
	}
}

// liesIn reports whether a file is below a folder of that name, at any depth.
func liesIn(file, folder string) bool { return strings.Contains("/"+file, "/"+folder+"/") }

func (c *compilation) compileScripts() {
	predeclared := c.language.Predeclared()
	for name, file := range c.scripts {
		_, program, err := starlark.SourceProgramOptions(Dialect, file.Path, file.Text, predeclared.Has)
		if err != nil {
			c.addScriptError(file, err)
			continue
		}
		for i := range program.NumLoads() {
			if target, at := program.Load(i); !c.hasScript(target) {
				c.found.add(Position{file.Path, int(at.Line)}, "cannot load %q: no such rule file%s", target, c.suggestScript(target))
			}
		}
		var bytecode bytes.Buffer
		program.Write(&bytecode)
		c.blobs[scriptBlob+name] = bytecode.Bytes()
	}
}

func (c *compilation) addScriptError(file File, err error) {
	if list, ok := errors.AsType[resolve.ErrorList](err); ok {
		for _, each := range list {
			c.found.add(Position{file.Path, int(each.Pos.Line)}, "%s", c.withSuggestion(each.Msg))
		}
	} else if syntaxErr, ok := errors.AsType[syntax.Error](err); ok {
		c.found.add(Position{file.Path, int(syntaxErr.Pos.Line)}, "%s", syntaxErr.Msg)
	} else {
		c.found.add(Position{File: file.Path}, "%v", err)
	}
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
	_, moved := c.moves[name]
	return ok && (exists || moved)
}

func (c *compilation) suggestScript(label string) string {
	var labels []string
	for name := range c.scripts {
		labels = append(labels, "//"+name)
	}
	for name := range c.moves {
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
