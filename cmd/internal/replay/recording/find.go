package recording

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Source is the files of one session, the root agent's first, or one file of payloads.
type Source struct {
	format format
	id     string
	files  []string
	// Size is that of the files, in bytes.
	Size int64
}

// format is one host's way of recording.
type format interface {
	// identify says whose file it is, if the line is of this format and tells.
	identify(path string, line object) (owner, bool)
	// read visits the sessions of a source.
	read(source Source, counts *Counts, visit func(Session) error) error
}

// owner names the session that a file records. Names need be unique only within a scope.
type owner struct {
	scope, id string
	// parent is set for a subagent's file.
	parent string
}

// formats are tried in order.
func formats() []format { return []format{payloads{}, claudeCode{}, codex{}, dsh{}} }

// HostFolders returns where the hosts keep their recordings.
func HostFolders(home string, getenv func(string) string) []string {
	under := func(variable, usual, folder string) string {
		return filepath.Join(cmp.Or(getenv(variable), filepath.Join(home, usual)), folder)
	}
	return []string{
		under("CLAUDE_CONFIG_DIR", ".claude", "projects"),
		under("CODEX_HOME", ".codex", "sessions"),
		under("CODEX_HOME", ".codex", "archived_sessions"),
		under("DSH_HOME", ".dsh", "sessions"),
	}
}

// Read visits the source's sessions, holding one in memory at a time.
func (s Source) Read(counts *Counts, visit func(Session) error) error {
	return s.format.read(s, counts, visit)
}

// Find returns the recordings among files and folders. What cannot be read
// inside a folder is passed to warn; a path that was named is an error.
func Find(paths []string, warn func(error)) ([]Source, error) {
	f := finder{seen: map[string]bool{}, warn: warn}
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return nil, err
		}
		if info.IsDir() {
			f.addFolder(path)
			continue
		}
		if err := unreadableStore(path); err != nil {
			return nil, err
		}
		if err := f.addFile(path); err != nil {
			return nil, err
		}
		f.addFolder(filepath.Join(strings.TrimSuffix(path, ".jsonl"), subagentsFolder))
	}
	return f.sources(), nil
}

type finder struct {
	found []foundFile
	seen  map[string]bool
	warn  func(error)
}

type foundFile struct {
	Source
	owner owner
}

func (f *finder) addFolder(root string) {
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return
	}
	// The separator has a link to a folder followed.
	filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && isRecording(path) {
			err = f.addFile(path)
		} else if err == nil {
			err = unreadableStore(path)
		}
		if err != nil {
			f.warn(err)
		}
		return nil
	})
}

// unreadableStore is an error for DSH's database, whose sessions would else be missed without a word.
func unreadableStore(path string) error {
	if filepath.Base(path) != "sessions.sqlite" {
		return nil
	}
	return fmt.Errorf("%s is not played: DSH's SQLite storage cannot be read, and the logs beside it may be stale",
		path)
}

// IsNamedLikeOne reports whether a search of its folder would take the file for a recording.
func IsNamedLikeOne(path string) bool {
	if isCompressed(path) {
		path = strings.TrimSuffix(path, filepath.Ext(path))
	}
	return filepath.Ext(path) == ".jsonl"
}

func isRecording(path string) bool {
	if !IsNamedLikeOne(path) {
		return false
	}
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func (f *finder) addFile(path string) error {
	absolute, _ := filepath.Abs(path)
	info, err := os.Stat(path)
	if err != nil || f.seen[absolute] {
		return err
	}
	f.seen[absolute] = true
	// A pipe can be read only once, and so is taken for payloads, as is a file in no known format.
	found := foundFile{Source: Source{format: payloads{}, files: []string{path}, Size: info.Size()}}
	if info.Mode().IsRegular() {
		err = eachLine(path, func(_ Place, line string) error { return found.identify(absolute, parse(line)) })
	}
	if err != nil && !errors.Is(err, errEnough) {
		return err
	}
	f.found = append(f.found, found)
	return nil
}

func (found *foundFile) identify(path string, line object) error {
	for _, format := range formats() {
		if owner, known := format.identify(path, line); known {
			// The copies let go of the line.
			owner.id, owner.parent = strings.Clone(owner.id), strings.Clone(owner.parent)
			found.format, found.owner, found.id = format, owner, cmp.Or(owner.parent, owner.id)
			return errEnough
		}
	}
	return nil
}

// sources joins each subagent's file to its root session's, where that was found too.
func (f *finder) sources() (sources []Source) {
	byName := map[owner]*foundFile{}
	for i, found := range f.found {
		byName[owner{scope: found.owner.scope, id: found.owner.id}] = &f.found[i]
	}
	for i := range f.found {
		child := &f.found[i]
		root := child
		for hops := 0; hops < len(f.found) && root.owner.parent != ""; hops++ {
			parent := byName[owner{scope: root.owner.scope, id: root.owner.parent}]
			if parent == nil {
				break
			}
			root = parent
		}
		if root != child && len(root.files) > 0 {
			root.files, root.Size, child.files = append(root.files, child.files...), root.Size+child.Size, nil
		}
	}
	for _, found := range f.found {
		if len(found.files) > 0 {
			sources = append(sources, found.Source)
		}
	}
	return sources
}
