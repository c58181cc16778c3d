// Package layer reads the sources of settings and rules, stacks them, and keeps what a person has trusted.
package layer

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/cespare/xxhash/v2"

	"github.com/focus-guard/focus-guard/internal/plaintext"
	"github.com/focus-guard/focus-guard/profiles"
	"github.com/focus-guard/focus-guard/rules"
)

// The parts of a layer.
const (
	ConfigFile  = "config.toml"
	RulesDir    = "rules"
	ProfilesDir = "profiles"
	// editorsSuffix is what some editors add to a name unasked.
	editorsSuffix = ".txt"
	// maxFileSize is far above any rule file, and keeps a stray one from slowing every event.
	maxFileSize = 4 << 20
)

// Layer is one source of settings, rules and profiles.
type Layer struct {
	Name string
	// Files maps "config.toml", "rules/…" and "profiles/…" to their content. It
	// is nil for the built-in layer, which is read only to compile it.
	Files map[string]File
	// Unreadable says, by name, why Files lacks a file or a folder.
	Unreadable   map[string]Problem
	organisation bool
	// Inherited is set for a worktree's layer that was trusted in its repository.
	Inherited bool
	// recorded is set for a layer that has a record of trust, be it empty or damaged.
	recorded bool
	// Altered is set once a file was replaced or left out, and LacksScript if a script was left out.
	Altered, LacksScript bool
	// sums is set while the layer is as a Memo keeps it.
	sums *sums
}

type sums struct {
	contentHash uint64
	digest      string
}

// File is a file of a layer.
type File struct {
	// Path is where its author finds it.
	Path string `json:"path"`
	Text string `json:"text"`
}

// Builtin returns the layer that is embedded in the program.
func Builtin() Layer { return Layer{Name: BuiltinName} }

// IsBuiltin reports whether it is the embedded layer.
func (l Layer) IsBuiltin() bool { return l.Files == nil }

// IsOrganisation reports whether the layer lies over all others.
func (l Layer) IsOrganisation() bool { return l.organisation }

// Without returns the layer less a file.
func (l Layer) Without(name string) Layer {
	l.Files, l.Unreadable = maps.Clone(l.Files), maps.Clone(l.Unreadable)
	l.sums = nil
	delete(l.Files, name)
	delete(l.Unreadable, name)
	l.Altered, l.LacksScript = true, l.LacksScript || path.Ext(name) != ".toml"
	return l
}

// With returns the layer with another version of a file.
func (l Layer) With(name string, file File) Layer {
	l = l.Without(name)
	l.Files[name] = file
	return l
}

// readError joins the reasons why files could not be read.
func (l Layer) readError() (err error) {
	for _, name := range slices.Sorted(maps.Keys(l.Unreadable)) {
		err = errors.Join(err, l.Unreadable[name])
	}
	return err
}

// Contents returns the files of any layer, the built-in one too.
func (l Layer) Contents() map[string]File {
	if !l.IsBuiltin() {
		return l.Files
	}
	embedded := Layer{Files: map[string]File{}}
	embedded.addTree(rules.Files, "", RulesDir)
	embedded.addTree(profiles.Files, "", ProfilesDir)
	return embedded.Files
}

// ReadLayer reads the config.toml, rules/ and profiles/ of dir, all optional.
func ReadLayer(name, dir string) Layer {
	layer := Layer{Name: name, Files: map[string]File{}}
	entries, err := os.ReadDir(dir)
	if err != nil && !isAbsent(err) {
		layer.fail(ConfigFile, dir, err)
	}
	for _, entry := range entries {
		switch name := entry.Name(); strings.ToLower(name) {
		case ConfigFile, ConfigFile + editorsSuffix:
			layer.addFile(os.DirFS(dir), name, dir, strings.ToLower(name))
		case RulesDir, ProfilesDir:
			root := filepath.Join(dir, name)
			if _, err := os.Stat(root); !isAbsent(err) {
				layer.addTree(os.DirFS(root), root, strings.ToLower(name))
			}
		}
	}
	return layer
}

// ReadRulesDir reads a folder named by --rules, which is either laid out as a
// layer or is itself a rules folder.
func ReadRulesDir(dir string) Layer {
	layer := ReadLayer(dir, dir)
	if _, err := os.Stat(filepath.Join(dir, RulesDir)); err == nil {
		return layer
	}
	loose := Layer{Files: map[string]File{}}
	loose.addTree(os.DirFS(dir), dir, RulesDir)
	for name, file := range loose.Files {
		if _, taken := layer.Files[strings.TrimPrefix(name, RulesDir+"/")]; !taken {
			layer.Files[name] = file
		}
	}
	for name, problem := range loose.Unreadable {
		layer.fail(name, problem.File, errors.New(problem.Message))
	}
	return layer
}

func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// addTree adds the rule files of tree, which lies at root, under prefix. Hidden
// files are editors' and tools' own.
func (l *Layer) addTree(tree fs.FS, root, prefix string) {
	if root == "" {
		root = prefix
	}
	fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			l.fail(path.Join(prefix, name), path.Join(filepath.ToSlash(root), name), err)
		case name != "." && strings.HasPrefix(entry.Name(), "."):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case !entry.IsDir() && isRuleFile(name):
			extension := path.Ext(name)
			l.addFile(tree, name, root,
				path.Join(prefix, strings.TrimSuffix(name, extension)+strings.ToLower(extension)))
		}
		return nil
	})
}

func isRuleFile(name string) bool {
	extension := path.Ext(strings.TrimSuffix(strings.ToLower(name), editorsSuffix))
	return extension == ".star" || extension == ".toml"
}

func (l *Layer) addFile(tree fs.FS, name, root, as string) {
	shown := path.Join(filepath.ToSlash(root), name)
	text, err := readText(tree, name)
	if meant, misnamed := strings.CutSuffix(as, editorsSuffix); misnamed {
		// It may have been put aside on purpose, so it is not guessed into force.
		err = fmt.Errorf("a name that ends in %s is not read; rename it to %s, or move it out", editorsSuffix,
			path.Base(meant))
	} else if other, taken := l.Files[as]; taken {
		as, err = shown, fmt.Errorf("it has the same name as %s, but for the case; keep one of them", other.Path)
	}
	if err != nil {
		l.fail(as, shown, err)
		return
	}
	l.Files[as] = File{shown, text}
}

func (l *Layer) fail(name, shown string, err error) {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if l.Unreadable == nil {
		l.Unreadable = map[string]Problem{}
	}
	l.sums = nil
	l.Unreadable[name] = Problem{Position: Position{File: shown}, Message: err.Error()}
}

func readText(tree fs.FS, name string) (string, error) {
	info, err := fs.Stat(tree, name)
	if err != nil {
		return "", err
	}
	if !info.Mode().IsRegular() || info.Size() > maxFileSize {
		return "", fmt.Errorf("not a regular file of at most %d MiB", maxFileSize>>20)
	}
	data, err := fs.ReadFile(tree, name)
	if err != nil {
		return "", err
	}
	return plaintext.Decode(data)
}

// Empty reports whether the layer has nothing to say.
func (l Layer) Empty() bool { return !l.IsBuiltin() && len(l.Files) == 0 && len(l.Unreadable) == 0 }

// HasRules reports whether the layer can change what rules do, not only their settings.
func (l Layer) HasRules() bool {
	for name := range l.Files {
		if strings.HasPrefix(name, RulesDir+"/") {
			return true
		}
	}
	return false
}

// Identify writes what tells this layer from any other.
func (l Layer) Identify(sum *xxhash.Digest) {
	sum.WriteString("\x00\x00" + l.Name)
	if err := l.readError(); err != nil {
		sum.WriteString(err.Error())
	}
	if l.Altered {
		sum.WriteString("\x00altered")
	}
	sum.WriteString("\x00" + strconv.FormatUint(l.contentHash(), 16))
}

// contentHash is a quick hash of the layer's files and their paths.
func (l Layer) contentHash() uint64 {
	if l.sums != nil {
		return l.sums.contentHash
	}
	sum := xxhash.New()
	for _, name := range slices.Sorted(maps.Keys(l.Files)) {
		sum.WriteString("\x00" + l.Files[name].Path + "\x00")
		sum.WriteString(l.Files[name].Text)
	}
	return sum.Sum64()
}

// Digest is the SHA-256 of the layer's files and their names.
func (l Layer) Digest() string {
	if l.sums != nil {
		return l.sums.digest
	}
	sum := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(l.Files)) {
		fmt.Fprintf(sum, "%q %d\n%s", name, len(l.Files[name].Text), l.Files[name].Text)
	}
	if err := l.readError(); err != nil {
		fmt.Fprint(sum, err)
	}
	return hex.EncodeToString(sum.Sum(nil))
}
