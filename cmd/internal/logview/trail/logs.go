package trail

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/focus-guard/focus-guard/engine"
	"github.com/focus-guard/focus-guard/internal/audit"
)

// Log is one of the logs that a command reads.
type Log struct {
	// Name is its workspace, or its file, as the person named it.
	Name, Path string
}

// searchDepth bounds the search of a folder, which may be a whole home.
const searchDepth = 5

// Logs returns the logs that a command's arguments name, each once. An argument
// is as for LogPath, or a folder that holds workspaces or copies of their logs.
func Logs(e *engine.Engine, args []string) (logs []Log) {
	if len(args) == 0 {
		return []Log{{engine.Workspace("."), LogPath(e, nil)}}
	}
	seen := map[string]bool{}
	for _, arg := range args {
		found := append(storedBelow(e, arg), logsBelow(arg)...)
		if len(found) == 0 {
			found = []Log{{arg, LogPath(e, []string{arg})}}
		}
		for _, log := range found {
			if key := realPath(log.Path); !seen[key] {
				seen[key], logs = true, append(logs, log)
			}
		}
	}
	return logs
}

// storedBelow returns the logs of the workspaces in root that keep theirs at home.
func storedBelow(e *engine.Engine, root string) (logs []Log) {
	real, err := filepath.EvalSymlinks(root)
	if err != nil {
		return nil
	}
	real, _ = filepath.Abs(real)
	for _, workspace := range e.StoredWorkspaces() {
		if below, err := filepath.Rel(real, workspace); err == nil && filepath.IsLocal(below) {
			if log := e.AuditLog(workspace); exists(log) {
				logs = append(logs, Log{filepath.Join(root, below), log})
			}
		}
	}
	return logs
}

func realPath(path string) string {
	if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		path = filepath.Join(dir, filepath.Base(path))
	}
	path, _ = filepath.Abs(path)
	return path
}

// logsBelow does not look inside a checkout that has a log: that is one workspace.
func logsBelow(root string) (logs []Log) {
	var search func(dir string, depth int)
	search = func(dir string, depth int) {
		entries, _ := os.ReadDir(dir) // A folder that cannot be listed shows no log.
		if own := audit.Path(dir); exists(own) {
			logs = append(logs, Log{dir, own})
			if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == ".git" }) {
				return
			}
		}
		for _, entry := range entries {
			switch name, path := entry.Name(), filepath.Join(dir, entry.Name()); {
			case entry.Type().IsRegular() && isCopy(path, depth):
				logs = append(logs, Log{path, path})
			case strings.HasPrefix(name, ".") || name == "node_modules" || depth == searchDepth:
			case entry.IsDir(), depth == 0 && entry.Type() == fs.ModeSymlink:
				search(path, depth+1)
			}
		}
	}
	search(filepath.Clean(root), 0)
	return logs
}

// exists counts a log of which only the head file is left, so that its loss is reported.
func exists(log string) bool {
	_, err := os.Lstat(log)
	_, headErr := os.Lstat(log + ".head")
	return err == nil || headErr == nil
}

// isCopy reports whether a file has a log's usual name or, in the folder that was named, a sealed first line.
func isCopy(path string, depth int) bool {
	if filepath.Base(path) == filepath.Base(audit.Path("")) {
		return true
	}
	sealed := false
	if depth == 0 && filepath.Ext(path) == ".log" {
		_ = audit.Read(path, func(entry audit.Entry) error {
			number, _ := entry.Seal()
			sealed = number > 0
			return io.EOF
		})
	}
	return sealed
}
