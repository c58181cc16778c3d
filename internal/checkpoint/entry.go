package checkpoint

import (
	"crypto/sha1"
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/focus-guard/focus-guard/internal/filemeta"
)

// Kind is what stands at a path.
type Kind uint8

// The kinds. Special is a pipe, a socket or a device.
const (
	Absent Kind = iota
	File
	Link
	Folder
	Special
)

// Reason says why something was not saved, or is not taken back.
type Reason string

// The reasons.
const (
	Secret     Reason = "secret"
	Large      Reason = "large"
	Ignored    Reason = "ignored"
	Repository Reason = "repository"
	Unreadable Reason = "unreadable"
	// TooMany is for what lay past a call's limits of number, size or time.
	TooMany Reason = "too-many"
	// ByOthers is for what was changed while none of the task's calls could have.
	ByOthers Reason = "by-others"
	// Since is for what was changed again after the task.
	Since Reason = "since"
	// OnlyCopy is for a file that the task moved here from where it cannot be put back.
	OnlyCopy Reason = "only-copy"
	Damaged  Reason = "damaged"
	NotEmpty Reason = "not-empty"
)

// Entry is the state of one path.
type Entry struct {
	Kind     Kind        `json:"kind,omitempty"`
	Mode     fs.FileMode `json:"mode,omitempty"`
	UID      uint32      `json:"uid,omitempty"`
	GID      uint32      `json:"gid,omitempty"`
	Size     int64       `json:"size,omitempty"`
	Modified int64       `json:"modified,omitempty"`
	Changed  int64       `json:"changed,omitempty"`
	Inode    uint64      `json:"inode,omitempty"`
	// ID names the content as git would. A Secret has one, though it is not kept.
	ID      string `json:"id,omitempty"`
	Unsaved Reason `json:"unsaved,omitempty"`
}

func entryOf(info fs.FileInfo) Entry {
	meta := filemeta.Of(info)
	mode := info.Mode() & filemeta.Permissions
	e := Entry{Kind: Special, Mode: mode, UID: meta.UID, GID: meta.GID, Changed: meta.Changed}
	switch {
	case info.IsDir():
		e.Kind, e.Inode = Folder, meta.Inode
		return e
	case info.Mode().IsRegular():
		e.Kind = File
	case info.Mode()&fs.ModeSymlink != 0:
		e.Kind, e.Mode = Link, 0
	}
	e.Size, e.Modified, e.Inode = info.Size(), info.ModTime().UnixNano(), meta.Inode
	return e
}

func entryOfChild(child fs.DirEntry) (Entry, error) {
	info, err := child.Info()
	if err != nil {
		return Entry{}, err
	}
	return entryOf(info), nil
}

func lstat(name string) Entry {
	info, err := os.Lstat(name)
	if err != nil {
		return Entry{}
	}
	return entryOf(info)
}

func born(name string) int64 {
	info, err := os.Lstat(name)
	if err != nil {
		return 0
	}
	return filemeta.Born(name, info)
}

func (e Entry) hasContent() bool { return e.Kind == File || e.Kind == Link }

// sameStamp is true of a file that nothing has touched in between.
func (e Entry) sameStamp(other Entry) bool {
	return e.Changed == other.Changed && e.Mode == other.Mode && e.sameFile(other)
}

// sameFile also holds after a move.
func (e Entry) sameFile(other Entry) bool {
	return e.Kind == other.Kind && e.Size == other.Size && e.Modified == other.Modified && e.Inode == other.Inode
}

func (e Entry) sameContent(other Entry) bool {
	switch {
	case e.Kind != other.Kind:
		return false
	case !e.hasContent():
		return true
	case e.ID != "" && other.ID != "":
		return e.ID == other.ID
	}
	return e.sameFile(other)
}

func (e Entry) same(other Entry) bool { return e.sameContent(other) && e.Mode == other.Mode }

// contentOf returns a file's bytes or a link's target.
func contentOf(name string, e Entry) ([]byte, error) {
	if e.Kind == Link {
		target, err := os.Readlink(name)
		return []byte(target), err
	}
	// It stops at the size that was seen, because a log may grow as fast as it is read.
	content := make([]byte, e.Size)
	return content, readFull(name, content)
}

func blobID(content []byte) string {
	hash := sha1.New()
	fmt.Fprintf(hash, "blob %d\x00", len(content))
	hash.Write(content)
	return hex.EncodeToString(hash.Sum(nil))
}

// Path survives JSON even if it is not valid UTF-8, as a file's name need not be.
type Path string

// MarshalText implements encoding.TextMarshaler.
func (p Path) MarshalText() ([]byte, error) {
	quoted := strconv.Quote(string(p))
	return []byte(quoted[1 : len(quoted)-1]), nil
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (p *Path) UnmarshalText(text []byte) error {
	plain, err := strconv.Unquote(`"` + string(text) + `"`)
	*p = Path(plain)
	return err
}

// below returns name as seen from dir, if it lies below it; "" if it is dir.
func below(name, dir string) (rest string, inside bool) {
	rest, inside = strings.CutPrefix(name, strings.TrimSuffix(dir, "/"))
	if !inside || rest == "" {
		return "", inside
	}
	return rest[1:], rest[0] == '/'
}

func within(name, dir string) bool {
	_, inside := below(name, dir)
	return inside
}

func join(dir, name string) string {
	if dir == "" || name == "" {
		return dir + name
	}
	return strings.TrimSuffix(dir, "/") + "/" + name
}

// parent returns the folder that holds name; that of a root is itself.
func parent(name string) string { return filepath.ToSlash(filepath.Dir(name)) }

// gitFolderOf returns the .git that name is or lies in, or "".
func gitFolderOf(name string) string {
	if at := strings.Index(name+"/", "/.git/"); at >= 0 {
		return name[:at+len("/.git")]
	}
	return ""
}

func isGitFolder(name string) bool { return strings.EqualFold(path.Base(name), ".git") }
