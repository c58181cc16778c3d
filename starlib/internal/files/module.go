// Package files is the Starlark module "files": what rules may learn about the
// file system. Paths come back with forward slashes on every system. Nothing
// here blocks on a pipe or reads a device.
//
//	resolve(path, cwd = ctx.cwd, follow = True)
//	    The absolute path, with ~ expanded and the symbolic links of its
//	    existing part resolved. With follow = False a final link stays, as it
//	    does for rm and mv. Windows spellings are understood on any system.
//	stat(path)
//	    None, or struct(size, mtime, is_dir, is_file, is_link). All but is_link
//	    describe a link's target; mtime is in epoch milliseconds.
//	is_missing(path)
//	    Whether nothing is there for certain, and not only out of sight.
//	read(path, limit)
//	    The text of a regular file of at most limit bytes, else None.
//	head(path, limit)
//	    The text in the first limit bytes of a regular file of any size, else None.
//	within(path, dir)
//	    Whether a resolved path is dir or lies below it.
//	relative(path)
//	    A resolved path as seen from the workspace, or unchanged if outside it.
//	match(glob, path)
//	    Whether path fits the glob, or one of a list, in which ** crosses folders.
//	glob(pattern)
//	    The existing paths that fit an absolute pattern. The search is bounded,
//	    so the list may be incomplete.
//	find(dir, names, skip = [])
//	    The files below dir whose names, in lower case, fit one of the globs,
//	    nearest first, leaving out folders named in skip. The search is bounded.
//	ignored(path)
//	    Whether git ignores the path, which need not exist; None outside a
//	    repository. It starts a process.
//	tracked_unchanged(path)
//	    Whether git has this file committed as it is. It starts a process.
//	committed_text(path), staged_text(path)
//	    The file's text in git's latest commit, or in its index; or None. They
//	    start a process.
//	git_refs(dir)
//	    The branches, tags and remote branches by full name, each a
//	    struct(is_current, is_annotated, is_symbolic).
//	git_settings(dir, pattern)
//	    The (name, value) of each git setting whose name fits the expression.
//	git_commits(dir, tip, known, limit)
//	    A line for each commit of tip that none of the known refs, which may hold
//	    a *, has. These three start git, and give None if it cannot answer.
//	is_text(path), count_lines(path, limit)
//	    Whether a file begins like text; its lines, or None above limit bytes.
//	case_twin(path)
//	    The sibling whose name differs only in letter case, or None.
//	fingerprint(path, sha_limit, hash_limit)
//	    None, or struct(size, mtime, method, digest). Up to sha_limit bytes the
//	    method is "sha", up to hash_limit "xxhash", and above that "git", with
//	    the digest "clean" or "dirty", or "". mtime is text: fractional milliseconds.
//	clock(), born(path)
//	    The time that a file written now would get, and the time that a file was
//	    created (modified, where that is unknown), in epoch milliseconds.
//	backup(paths, keep, sealed = False)
//	    Copies workspace files into .ai/backup, or undo's sealed store, and prunes
//	    all but the newest keep copies. Returns None, or what went wrong.
//	backups()
//	    The copies, newest first, as struct(id, path, time, altered).
//	restore(id)
//	    Puts a copy back with its mode and owner, unless it was altered. Returns
//	    None, or what went wrong.
package files

import (
	"os"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"github.com/focus-guard/focus-guard/internal/plaintext"
	"github.com/focus-guard/focus-guard/internal/regularfile"
	"github.com/focus-guard/focus-guard/starlib"
)

// Module returns the module.
func Module() *starlarkstruct.Module {
	return starlib.NewModule("files", map[string]starlib.Func{
		"resolve":           starlib.InWorld(resolveBuiltin),
		"stat":              starlib.InWorld(starlib.Takes1(stat, "path")),
		"is_missing":        starlib.InWorld(starlib.Takes1(isMissing, "path")),
		"read":              starlib.InWorld(starlib.Takes2(read, "path", "limit")),
		"head":              starlib.InWorld(starlib.Takes2(head, "path", "limit")),
		"within":            withinBuiltin,
		"relative":          starlib.InWorld(starlib.Takes1(relativeBuiltin, "path")),
		"match":             match,
		"glob":              starlib.InWorld(starlib.Takes1(glob, "pattern")),
		"find":              starlib.InWorld(starlib.Takes3(find, "dir", "names", "skip?")),
		"ignored":           starlib.InWorld(starlib.Takes1(ignored, "path")),
		"tracked_unchanged": starlib.InWorld(starlib.Takes1(trackedUnchanged, "path")),
		"committed_text":    starlib.InWorld(starlib.Takes1(committedText, "path")),
		"staged_text":       starlib.InWorld(starlib.Takes1(stagedText, "path")),
		"git_refs":          starlib.InWorld(starlib.Takes1(gitRefs, "dir")),
		"git_settings":      starlib.InWorld(starlib.Takes2(gitSettings, "dir", "pattern")),
		"git_commits":       starlib.InWorld(gitCommits),
		"is_text":           starlib.InWorld(starlib.Takes1(isText, "path")),
		"count_lines":       starlib.InWorld(starlib.Takes2(countLines, "path", "limit")),
		"case_twin":         starlib.InWorld(starlib.Takes1(caseTwin, "path")),
		"fingerprint":       starlib.InWorld(starlib.Takes3(fingerprint, "path", "sha_limit", "hash_limit")),
		"clock":             starlib.InWorld(clock),
		"born":              starlib.InWorld(starlib.Takes1(born, "path")),
		"backup":            starlib.InWorld(starlib.Takes3(backup, "paths", "keep", "sealed?")),
		"backups":           starlib.InWorld(backups),
		"restore":           starlib.InWorld(starlib.Takes1(restore, "id")),
	})
}

func stat(_ *starlib.World, path string) (starlark.Value, error) {
	info, err := os.Lstat(path)
	if err != nil {
		return starlark.None, nil
	}
	isLink := info.Mode()&os.ModeSymlink != 0
	if isLink {
		if target, err := os.Stat(path); err == nil {
			info = target
		}
	}
	return starlib.Struct(starlark.StringDict{
		"size":    starlark.MakeInt64(info.Size()),
		"mtime":   starlark.MakeInt64(info.ModTime().UnixMilli()),
		"is_dir":  starlark.Bool(info.IsDir()),
		"is_file": starlark.Bool(info.Mode().IsRegular()),
		"is_link": starlark.Bool(isLink),
	}), nil
}

func isMissing(_ *starlib.World, path string) (starlark.Value, error) {
	_, err := os.Lstat(path)
	return starlark.Bool(os.IsNotExist(err)), nil
}

func read(_ *starlib.World, path string, limit int64) (starlark.Value, error) {
	return textOrNone(regularfile.Read(path, limit)), nil
}

func head(_ *starlib.World, path string, limit int64) (starlark.Value, error) {
	return textOrNone(regularfile.Head(path, limit)), nil
}

func textOrNone(data []byte, readErr error) starlark.Value {
	text, err := plaintext.Decode(data)
	if readErr != nil || err != nil {
		return starlark.None
	}
	return starlark.String(text)
}

func match(
	_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
) (starlark.Value, error) {
	var patterns starlib.Strings
	var path string
	if err := starlark.UnpackArgs(b.Name(), args, kwargs, "glob", &patterns, "path", &path); err != nil {
		return nil, err
	}
	// Patterns also come from commands, where a malformed one matches nothing.
	return starlark.Bool(slices.ContainsFunc(patterns, func(pattern string) bool {
		return mayMatch(pattern, path) && doublestar.MatchUnvalidated(pattern, path)
	})), nil
}

// mayMatch looks for the pattern's first plain piece, which settles most paths far sooner.
func mayMatch(pattern, path string) bool {
	piece := strings.TrimLeft(pattern, "*/")
	if end := strings.IndexAny(piece, `*/?[{\`); end >= 0 {
		piece = piece[:end]
	}
	return strings.Contains(path, piece)
}
