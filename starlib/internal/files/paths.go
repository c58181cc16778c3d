package files

import (
	"bytes"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/starlib"
)

const (
	onWindows = runtime.GOOS == "windows"
	// maxLinks ends a loop of symbolic links, as the kernel does.
	maxLinks = 40
)

func resolveBuiltin(w *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
	var name, cwd string
	follow := true
	if err := unpack("path", &name, "cwd??", &cwd, "follow?", &follow); err != nil {
		return nil, err
	}
	if cwd == "" {
		cwd = w.Cwd
	}
	name = absolute(name, cwd, w.UserHome)
	if w.StandIns != nil {
		return starlark.String(resolveBySpelling(name)), nil
	}
	return starlark.String(resolve(name, follow)), nil
}

// resolveBySpelling is for a recorded world, whose links are not known.
func resolveBySpelling(name string) string {
	if hasDrive(name) {
		return strings.ToUpper(name[:2]) + path.Clean("/"+name[2:])
	}
	return path.Clean(name)
}

// absolute spells name from its root with forward slashes. It keeps "..",
// whose meaning depends on the links before it.
func absolute(name, cwd, home string) string {
	windows := onWindows || looksWindows(name) || looksWindows(cwd)
	if windows {
		name, cwd = slashed(name), slashed(cwd)
	}
	switch {
	case name == "~" || strings.HasPrefix(name, "~/"):
		return filepath.ToSlash(home) + "/" + name[1:]
	case hasDrive(name):
		return name
	case strings.HasPrefix(name, "/") && hasDrive(cwd):
		return rootedOnWindows(name, cwd[:2])
	case strings.HasPrefix(name, "/"):
		return name
	}
	return cwd + "/" + name
}

// rootedOnWindows reads a path that starts with a slash: a share, Git Bash's
// /c/..., a device of that shell, or the root of the current drive.
func rootedOnWindows(name, drive string) string {
	switch {
	case strings.HasPrefix(name, "//") || strings.HasPrefix(name, "/dev/"):
		return name
	case len(name) >= 2 && isLetter(name[1]) && (len(name) == 2 || name[2] == '/'):
		return name[1:2] + ":" + name[2:]
	}
	return drive + name
}

func looksWindows(name string) bool {
	for _, prefix := range [...]string{`.\`, `..\`, `~\`, `\\`} {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return hasDrive(name)
}

func slashed(name string) string {
	return strings.ReplaceAll(strings.TrimPrefix(name, `\\?\`), `\`, "/")
}

func hasDrive(name string) bool {
	if len(name) < 2 || !isLetter(name[0]) || name[1] != ':' {
		return false
	}
	return len(name) == 2 || name[2] == '/' || name[2] == '\\'
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func resolve(name string, follow bool) string {
	switch {
	case hasDrive(name):
		name = strings.ToUpper(name[:2]) + path.Clean("/"+name[2:])
		if onWindows {
			return resolveOnWindows(name, follow)
		}
		return name
	case onWindows && strings.HasPrefix(name, "//"):
		return "/" + path.Clean(name) // Asking a share can take as long as the network likes.
	case onWindows:
		return path.Clean(name)
	}
	return followLinks(name, follow)
}

// resolveOnWindows leaves the longest existing prefix to the system, which also
// restores its letter case and expands short names.
func resolveOnWindows(name string, follow bool) string {
	end := len("C:/")
	for i := end + 1; i <= len(name); i++ {
		if i < len(name) && name[i] != '/' {
			continue
		}
		if _, err := os.Stat(name[:i]); err != nil || (i == len(name) && !follow) {
			break
		}
		end = i
	}
	existing, err := filepath.EvalSymlinks(name[:end])
	if err != nil {
		return name
	}
	return filepath.ToSlash(filepath.Join(existing, name[end:]))
}

// followLinks differs from filepath.EvalSymlinks in going on where the path
// stops existing: a write through a dangling link creates the link's target.
func followLinks(rest string, follow bool) string {
	var done []byte
	missingAt := -1
	for links := 0; rest != ""; {
		part, after, isFolder := strings.Cut(rest, "/")
		rest = after
		parent := len(done)
		switch part {
		case "", ".":
			continue
		case "..":
			done = done[:max(0, bytes.LastIndexByte(done, '/'))]
			if len(done) <= missingAt {
				missingAt = -1
			}
			continue
		}
		done = append(append(done, '/'), part...)
		if missingAt >= 0 || links >= maxLinks || !(isFolder || follow) {
			continue
		}
		target, exists := linkTarget(string(done))
		switch {
		case !exists:
			missingAt = parent
		case strings.HasPrefix(target, "/"):
			done, rest, links = done[:0], target+"/"+rest, links+1
		case target != "":
			done, rest, links = done[:parent], target+"/"+rest, links+1
		}
	}
	if len(done) == 0 {
		return "/"
	}
	return string(done)
}

func linkTarget(name string) (target string, exists bool) {
	// Links such as /dev/stdout would describe this process, not the agent's.
	if name == "/dev" || name == "/proc" {
		return "", false
	}
	info, err := os.Lstat(name)
	if err == nil && info.Mode()&os.ModeSymlink != 0 {
		target, err = os.Readlink(name)
	}
	return target, err == nil
}

func withinBuiltin(
	_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
) (starlark.Value, error) {
	var name, dir string
	if err := starlark.UnpackArgs(b.Name(), args, kwargs, "path", &name, "dir", &dir); err != nil {
		return nil, err
	}
	_, inside := below(name, dir)
	return starlark.Bool(inside), nil
}

func relativeBuiltin(w *starlib.World, name string) (starlark.Value, error) {
	if rest, inside := below(name, w.Workspace); inside {
		name = rest
	}
	return starlark.String(name), nil
}

// below returns name as seen from dir, if it is dir or lies below it.
func below(name, dir string) (rest string, inside bool) {
	if dir == "" {
		return "", false
	}
	windows := hasDrive(dir)
	if windows {
		name, dir = slashed(name), slashed(dir)
	}
	dir = strings.TrimRight(dir, "/")
	if len(name) < len(dir) {
		return "", false
	}
	head, rest := name[:len(dir)], name[len(dir):]
	switch {
	case head != dir && !(windows && strings.EqualFold(head, dir)):
		return "", false
	case rest == "" || rest == "/":
		return ".", true
	}
	return rest[1:], rest[0] == '/'
}
