// Package checkout asks about a person's own git repository. It changes nothing
// there, and runs none of the repository's filters, hooks or monitors.
package checkout

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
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

// Root returns the checkout that holds path, which need not exist, or "".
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
	tracked, err := git(ctx, dir, slices.Concat([]string{"ls-files", "-z", "-v", "--full-name", "--"}, pathspecs)...)
	if err != nil {
		return nil, err
	}
	files := map[string]File{}
	for _, line := range records(tracked) {
		tag, name, _ := strings.Cut(line, " ")
		files[root+name] = File{State: Clean}
		if tag != "H" {
			files[root+name] = File{State: Hidden}
		}
	}
	args := append(withoutFilters(ctx, dir), "status", "--porcelain=v2", "-z", "--no-renames", "--ignore-submodules=all")
	if others {
		args = append(args, "--untracked-files=all", "--ignored=matching")
	} else {
		args = append(args, "--untracked-files=no")
	}
	changes, err := git(ctx, dir, slices.Concat(args, []string{"--"}, pathspecs)...)
	for _, line := range records(changes) {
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

// withoutFilters returns the options that switch off every configured filter,
// which status would otherwise run on any file whose time has changed.
func withoutFilters(ctx context.Context, dir string) (options []string) {
	// It fails when there is none.
	keys, _ := git(ctx, dir, "config", "-z", "--name-only", "--get-regexp", `^filter\.`)
	for _, key := range records(keys) {
		options = append(options, "-c", key+"=")
	}
	return options
}

// Blob returns the content that the repository around dir has under id.
func Blob(ctx context.Context, dir, id string) ([]byte, error) {
	content, err := git(ctx, dir, "cat-file", "blob", id)
	return []byte(content), err
}

// OnlyOn counts the commits that no other branch, tag or remote has.
func OnlyOn(ctx context.Context, dir, branch string) (int, error) {
	count, err := git(ctx, dir, "rev-list", "--count", "refs/heads/"+branch,
		"--not", "--exclude="+branch, "--branches", "--tags", "--remotes", "--")
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(strings.TrimSpace(count))
}

// Stashes returns the tracked files that each stash changes, the newest first.
func Stashes(ctx context.Context, dir string) (stashes [][]string, err error) {
	ids, err := git(ctx, dir, "rev-list", "--walk-reflogs", "refs/stash", "--")
	for _, id := range strings.Fields(ids) {
		names, err := git(ctx, dir, "diff-tree", "-r", "-z", "--name-only", id+"^", id)
		if err != nil {
			return nil, err
		}
		stashes = append(stashes, records(names))
	}
	return stashes, err
}

func records(output string) []string {
	return strings.FieldsFunc(output, func(r rune) bool { return r == 0 })
}

func git(ctx context.Context, dir string, args ...string) (string, error) {
	args = append([]string{"--no-optional-locks", "-c", "core.fsmonitor=false"}, args...)
	command := exec.CommandContext(ctx, "git", args...)
	command.Dir = dir
	command.Env = append(Environment(), "GIT_NO_LAZY_FETCH=1")
	command.WaitDelay = 100 * time.Millisecond
	output, err := command.Output()
	return string(output), err
}

// Environment is this process's, without the variables that steer git.
func Environment() []string {
	return slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "GIT_") })
}
