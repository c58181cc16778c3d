package git

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// State says how a file stands to the last commit.
type State string

// The states. A Hidden file is tracked, but git was told not to look at it.
const (
	Clean     State = "clean"
	Changed   State = "changed"
	Missing   State = "missing"
	Conflict  State = "conflict"
	Hidden    State = "hidden"
	Untracked State = "untracked"
	Ignored   State = "ignored"
)

// File is a file's state, and for a Changed one its blobs in the last commit and the index.
type File struct {
	State           State
	Committed, Next string
	// Unstaged says that the file differs from the index.
	Unstaged bool
}

// Root returns the checkout that holds path, which need not exist, or "". It is not fooled by
// the empty .git folders that Codex's sandbox leaves, in /tmp too. A linked worktree's .git is a file.
func Root(path string) string {
	for dir := filepath.Clean(path); ; dir = filepath.Dir(dir) {
		info, err := os.Stat(filepath.Join(dir, ".git"))
		if err == nil && info.IsDir() {
			_, err = os.Lstat(filepath.Join(dir, ".git", "HEAD"))
		}
		if err == nil {
			return filepath.ToSlash(dir)
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
}

// Status returns the files that git's pathspecs name from dir, by absolute path.
// With others it adds the untracked and the ignored; a nested repository, and a
// folder that is ignored as a whole, each stand for all that they hold.
func Status(ctx context.Context, dir string, pathspecs []string, others bool) (map[string]File, error) {
	root := strings.TrimSuffix(Root(dir), "/") + "/"
	tracked, err := Run(ctx, dir, slices.Concat([]string{"ls-files", "-z", "-v", "--full-name", "--"}, pathspecs)...)
	if err != nil {
		return nil, err
	}
	files := map[string]File{}
	for _, line := range Records(tracked) {
		tag, name, _ := strings.Cut(line, " ")
		files[root+name] = File{State: Clean}
		if tag != "H" {
			files[root+name] = File{State: Hidden}
		}
	}
	args, err := Quiet(ctx, dir)
	if err != nil {
		return nil, err
	}
	args = append(args, "status", "--porcelain=v2", "-z", "--no-renames", "--ignore-submodules=all")
	if others {
		args = append(args, "--untracked-files=all", "--ignored=matching")
	} else {
		args = append(args, "--untracked-files=no")
	}
	changes, err := Run(ctx, dir, slices.Concat(args, []string{"--"}, pathspecs)...)
	for _, line := range Records(changes) {
		if name, file := parseChange(line); name != "" {
			files[root+strings.TrimSuffix(name, "/")] = file
		}
	}
	return files, err
}

func parseChange(line string) (name string, file File) {
	switch line[0] {
	case '?':
		return line[2:], File{State: Untracked}
	case '!':
		return line[2:], File{State: Ignored}
	case 'u':
		fields := strings.SplitN(line, " ", 11)
		return fields[len(fields)-1], File{State: Conflict}
	case '1':
		if fields := strings.SplitN(line, " ", 9); len(fields) == 9 {
			file = File{State: Changed, Committed: fields[6], Next: fields[7], Unstaged: fields[1][1] != '.'}
			if fields[1] == ".D" || fields[1] == "D." {
				file.State = Missing
			}
			return fields[8], file
		}
	}
	return "", file
}
