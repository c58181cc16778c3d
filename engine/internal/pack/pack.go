// Package pack merges layers of rules, settings and profiles, checks them and compiles them.
package pack

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/cespare/xxhash/v2"
	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/engine/internal/cache"
	"github.com/focus-guard/focus-guard/engine/internal/layer"
	"github.com/focus-guard/focus-guard/internal/filelock"
	"github.com/focus-guard/focus-guard/internal/gitignore"
)

// The names, or the prefixes of the names, of a pack's blobs.
const (
	scriptBlob     = "script:"
	handlersBlob   = "handlers:"
	statuteBlob    = "statute:"
	commandBlob    = "command:"
	extensionsBlob = "extensions:"
	apartBlob      = "apart"
	settingsBlob   = "settings:"
	profilesBlob   = "profiles"
	messageBlob    = "message:"
	languagesBlob  = "languages"
	rowBlob        = "row:"
	indexBlob      = "index:"
	gatheredBlob   = "gathered:"
	tableBlob      = "table:"
	rejectionsBlob = "rejections"
	locksBlob      = "locks"
	overruledBlob  = "overruled"
)

// keptCaches covers both programs in a good many workspaces with rules of their own.
const keptCaches = 24

// Language is what compiling needs of the runtime that will run the rules.
type Language interface {
	Predeclared() starlark.StringDict
	// Declare runs the top level of the scripts.
	Declare(p *Pack, scripts []string) Declarations
}

// Source is what a pack is made from.
type Source struct {
	Layers   []layer.Layer
	Language Language
	// CacheDir is "" where there is nowhere to keep a cache.
	CacheDir string
	ReadOnly bool
	// BeforeCompiling, if set, is called when the pack is not in the cache.
	BeforeCompiling func()
}

// Pack is compiled rules. It is not safe for concurrent use, and bytes that a
// method returns are good only until the next one is called.
type Pack struct {
	source Source
	// A pack reads from cache until that proves damaged, then from blobs.
	cache *cache.Archive
	blobs map[string][]byte
	// profiles keeps the one blob that every event reads.
	profiles string
}

// build tells one program from another, and so one built-in layer from another.
var build = sync.OnceValue(func() string {
	path, _ := os.Executable()
	info, err := os.Stat(path)
	if err != nil {
		return time.Now().String() // an unknown build shares no cache
	}
	return path + " " + strconv.FormatInt(info.Size(), 16) + " " + strconv.FormatInt(info.ModTime().UnixNano(), 16)
})

// Key changes with the program and with any layer's content.
func (s Source) Key() string {
	sum := xxhash.New()
	sum.WriteString(build())
	for _, l := range s.Layers {
		l.Identify(sum)
	}
	return strconv.FormatUint(sum.Sum64(), 16)
}

// Open returns the pack, from the cache if it is there. It goes on without
// a file that does not load; see Rejections.
func Open(source Source) *Pack {
	p := &Pack{source: source}
	p.source.BeforeCompiling = nil // the pack outlives its caller
	if p.openCache() {
		return p
	}
	if source.BeforeCompiling != nil {
		source.BeforeCompiling()
	}
	// After an edit or an upgrade, one of many racing hooks compiles for all.
	// They wait twice, since on a busy machine it is worse if all start compiling.
	for try := 0; try < 2 && source.mayWriteCache(); try++ {
		release, err := filelock.Acquire(filepath.Join(source.CacheDir, "lock"))
		if err == nil {
			defer release()
		}
		if p.openCache() {
			return p
		}
		if err == nil {
			break
		}
	}
	p.recompile()
	return p
}

func (p *Pack) openCache() bool {
	if p.source.CacheDir != "" {
		p.cache = cache.Open(p.source.CacheDir, p.source.Key())
	}
	return p.cache != nil
}

func (s Source) mayWriteCache() bool {
	return s.CacheDir != "" && !s.ReadOnly && gitignore.Private(s.CacheDir) == nil
}

func (p *Pack) recompile() {
	lastGood := p.source.lastGood()
	compiled, rejections := compileLayers(p.source.Layers, p.source.Language, lastGood)
	p.cache, p.blobs = nil, compiled.blobs
	if len(rejections) > 0 {
		p.blobs[rejectionsBlob] = encode(rejections)
	}
	if p.source.mayWriteCache() {
		kept := keptCaches - 1
		if p.source.keepLastGood(lastGood, rejections) {
			kept = 0 // or a return to an earlier version would go unrecorded
		}
		cache.Store(p.source.CacheDir, p.source.Key(), p.blobs, kept)
	}
}

func (p *Pack) blob(name string) []byte {
	if p.cache != nil {
		if content, err := p.cache.Blob(name); err == nil {
			return content
		}
		p.recompile()
	}
	return p.blobs[name]
}

// Rejections lists the files that do not load.
func (p *Pack) Rejections() (rejections []Rejection) {
	if encoded := p.blob(rejectionsBlob); encoded != nil {
		json.Unmarshal(encoded, &rejections)
	}
	return rejections
}

// Program returns a rule file, named from rules/, or nil if there is none.
func (p *Pack) Program(script string) (*starlark.Program, error) {
	bytecode := p.blob(scriptBlob + script)
	if bytecode == nil {
		return nil, nil
	}
	return starlark.CompiledProgram(bytes.NewBuffer(bytecode))
}

// Message returns a message in language, else in another that has it.
func (p *Pack) Message(language, key string) (string, bool) {
	if message := p.blob(messageBlob + language + "/" + key); message != nil {
		return string(message), true
	}
	for other := range strings.FieldsSeq(string(p.blob(languagesBlob))) {
		if message := p.blob(messageBlob + other + "/" + key); message != nil {
			return string(message), true
		}
	}
	return "", false
}
