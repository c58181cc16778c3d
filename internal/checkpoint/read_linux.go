package checkpoint

import (
	"io"
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

// readFull fills content from the start of a file. A first checkpoint does this
// for every file, so it makes three system calls and leaves the time of access alone.
func readFull(name string, content []byte) error {
	const flags = unix.O_RDONLY | unix.O_NONBLOCK | unix.O_NOFOLLOW | unix.O_CLOEXEC
	fd, err := unix.Open(name, flags|unix.O_NOATIME, 0)
	if err != nil {
		fd, err = unix.Open(name, flags, 0) // Only a file's owner may ask for O_NOATIME.
	}
	if err != nil {
		return &fs.PathError{Op: "open", Path: name, Err: err}
	}
	defer unix.Close(fd)
	for len(content) > 0 {
		switch n, err := unix.Read(fd, content); {
		case err == unix.EINTR:
		case err != nil:
			return &fs.PathError{Op: "read", Path: name, Err: err}
		case n == 0:
			return &fs.PathError{Op: "read", Path: name, Err: io.ErrUnexpectedEOF}
		default:
			content = content[n:]
		}
	}
	return nil
}

// entryIn is entryOf for a child of an open folder. Every checkpoint does this
// for every file, so it spares the system the look-up of the whole path.
func entryIn(dir *os.File, child fs.DirEntry) (Entry, error) {
	var stat unix.Stat_t
	err := unix.Fstatat(int(dir.Fd()), child.Name(), &stat, unix.AT_SYMLINK_NOFOLLOW)
	if err == nil && stat.Mode&^0o777 == unix.S_IFREG {
		return Entry{
			Kind: File, Mode: fs.FileMode(stat.Mode & 0o777), UID: stat.Uid, GID: stat.Gid,
			Size: stat.Size, Modified: stat.Mtim.Nano(), Changed: stat.Ctim.Nano(), Inode: stat.Ino,
		}, nil
	}
	return entryOfChild(child)
}
