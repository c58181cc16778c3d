package checkpoint

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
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

// Why a file has no copy, or a folder was not looked into.
const (
	Large       Reason = "large"
	TooMany     Reason = "too-many"
	Slow        Reason = "slow"
	Full        Reason = "full"
	Failed      Reason = "failed"
	Unreadable  Reason = "unreadable"
	Regenerable Reason = "regenerable"
	Repository  Reason = "repository"
	Worktree    Reason = "worktree"
	HomeFolder  Reason = "home"
	// unlisted is for a folder that there was no cause to look into, and guards for one of the guard's own.
	unlisted Reason = "unlisted"
	guards   Reason = "guards"
)

// Why a change is not taken back.
const (
	// ByOthers is for what changed between the task's steps, or in another session's.
	ByOthers Reason = "by-others"
	// Unsure is for what a background job, a call without a result or a test run may have changed.
	Unsure Reason = "unsure"
	// Revived is for a version that appeared while a program ran, and that a later step threw away.
	Revived Reason = "revived"
	// Since is for what was changed again afterwards, and Overlap for when that was in the same lines.
	Since   Reason = "since"
	Overlap Reason = "overlap"
	// CheckedOut is for a file that came with a pull or a switch which stays.
	CheckedOut Reason = "checked-out"
	// OnlyCopy is for a file that the task moved here from where it cannot be put back.
	OnlyCopy Reason = "only-copy"
	Damaged  Reason = "damaged"
	NotEmpty Reason = "not-empty"
)

// Secret is for a file that is one by its name. It is saved like any other, but losing it is the person's choice.
const Secret Reason = "secret"

// Error lets a reason end a walk or a save.
func (why Reason) Error() string { return string(why) }

// Left is a path that was not saved, or is not taken back.
type Left struct {
	Path Path   `json:"path"`
	Why  Reason `json:"why"`
}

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
	// ID names the content in the vault. Without one, Unsaved says why.
	ID      string `json:"id,omitempty"`
	Unsaved Reason `json:"unsaved,omitempty"`
	// Racy marks a file stamped in the very tick of the scan, which may have changed again unseen.
	Racy bool `json:"racy,omitempty"`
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

func entryAt(name string) (Entry, error) {
	info, err := os.Lstat(name)
	if err != nil {
		return Entry{}, err
	}
	return entryOf(info), nil
}

func lstat(name string) Entry {
	e, _ := entryAt(name)
	return e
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

// isClosed is true of a folder whose contents are not known.
func (e Entry) isClosed() bool { return e.Kind == Folder && e.Unsaved != "" }

func (e Entry) isOpen() bool { return e.Kind == Folder && e.Unsaved == "" }

// vouchesFor reports whether a file is known, without reading it, to be as it was.
func (e Entry) vouchesFor(now Entry) bool { return e.ID != "" && !e.Racy && e.sameStamp(now) }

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

func withinAny[T ~string](name string, dirs []T) bool {
	return slices.ContainsFunc(dirs, func(dir T) bool { return within(name, string(dir)) })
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
func parent(name string) string {
	// Paths are clean, so only near a root is there more to it than a cut.
	if at := strings.LastIndexByte(name, '/'); at > len(filepath.VolumeName(name)) {
		return name[:at]
	}
	return filepath.ToSlash(filepath.Dir(name))
}

// gitFolderOf returns the .git that name is or lies in, or "".
func gitFolderOf(name string) string {
	if at := strings.Index(name+"/", "/.git/"); at >= 0 {
		return name[:at+len("/.git")]
	}
	return ""
}

func isGitFolder(name string) bool { return strings.EqualFold(path.Base(name), ".git") }
