//go:build unix

package layer

import "golang.org/x/sys/unix"

const hasChangeTimes = true

// stampOf describes what a link leads to, or else the link.
func stampOf(path string) stamp {
	var info unix.Stat_t
	if err := unix.Lstat(path, &info); err != nil {
		return stamp{exists: !isAbsent(err)}
	}
	if info.Mode&unix.S_IFMT == unix.S_IFLNK {
		unix.Stat(path, &info)
	}
	return stamp{true, uint64(info.Dev), uint64(info.Ino), info.Size, info.Ctim.Nano()}
}
