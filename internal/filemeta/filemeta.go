// Package filemeta reads what io/fs leaves to each system: a file's owner, and
// when it was made and last changed. Times are in epoch nanoseconds.
package filemeta

import (
	"io/fs"
	"os"
)

// Permissions are the bits of a mode that chmod sets.
const Permissions = fs.ModePerm | fs.ModeSetuid | fs.ModeSetgid | fs.ModeSticky

// Meta is zero in whatever the system does not have.
type Meta struct {
	UID, GID uint32
	Inode    uint64
	// Changed is the last change of content, name or mode. No program can set
	// it, except on Windows, where it is the time of the last write.
	Changed int64
}

// SetOwner gives path an owner, as far as this user may: a file with the wrong
// owner is better than no file.
func SetOwner(path string, uid, gid uint32) {
	if os.Lchown(path, int(uid), int(gid)) != nil {
		_ = os.Lchown(path, -1, int(gid))
	}
}
