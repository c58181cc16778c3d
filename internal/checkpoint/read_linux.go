package checkpoint

import (
	"io"
	"io/fs"

	"golang.org/x/sys/unix"
)

// rawFile spares a first scan, which opens every file, the system calls of an os.File.
type rawFile int

// openFile leaves the time of access alone.
func openFile(name string) (io.ReadCloser, error) {
	const flags = unix.O_RDONLY | unix.O_NONBLOCK | unix.O_NOFOLLOW | unix.O_CLOEXEC
	fd, err := unix.Open(name, flags|unix.O_NOATIME, 0)
	if err != nil {
		fd, err = unix.Open(name, flags, 0) // Only a file's owner may ask for O_NOATIME.
	}
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return rawFile(fd), nil
}

func (f rawFile) Read(into []byte) (int, error) {
	n, err := unix.Read(int(f), into)
	switch {
	case err == unix.EINTR:
		return 0, nil
	case err != nil:
		return 0, err
	case n == 0:
		return 0, io.EOF
	}
	return n, nil
}

func (f rawFile) Close() error { return unix.Close(int(f)) }

// entryIn is entryAt for the child of an open folder. Every scan does this for
// every file, so it spares the system the look-up of the whole path.
func entryIn(dir uintptr, folder, child string) (Entry, error) {
	var stat unix.Stat_t
	err := unix.Fstatat(int(dir), child, &stat, unix.AT_SYMLINK_NOFOLLOW)
	if err != nil || stat.Mode&^0o777 != unix.S_IFREG {
		return entryAt(join(folder, child))
	}
	return Entry{
		Kind: File, Mode: fs.FileMode(stat.Mode & 0o777), UID: stat.Uid, GID: stat.Gid,
		Size: stat.Size, Modified: stat.Mtim.Nano(), Changed: stat.Ctim.Nano(), Inode: stat.Ino,
	}, nil
}
