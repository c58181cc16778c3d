package git

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// mostPathspecs keeps a command line short enough for every system.
const mostPathspecs = 100

// Loss is what would go if some paths were deleted.
type Loss struct {
	Files int
	Bytes int64
	// Unique lists the files that no commit holds as they are.
	Unique []string
	// Complete is false if the count was given up.
	Complete bool
	// Refusal is why git did not answer, so that Unique may list committed files too.
	Refusal error
}

// Measure counts the files at and below absolute paths, up to most of them.
func Measure(ctx context.Context, paths []string, most int) Loss {
	committed, err := committedFiles(ctx, paths)
	loss := Loss{Complete: true, Refusal: err}
	seen := map[string]bool{}
	for _, target := range paths {
		// The walk only ever stops at the bound.
		_ = filepath.WalkDir(target, func(name string, child fs.DirEntry, err error) error {
			if name = filepath.ToSlash(name); err != nil || seen[name] {
				return nil
			}
			if child.IsDir() {
				maps.Copy(committed, linkedFiles(ctx, name, paths))
				return nil
			}
			if loss.Files >= most || ctx.Err() != nil {
				loss.Complete = false
				return fs.SkipAll
			}
			if info, err := child.Info(); err == nil {
				seen[name], loss.Files, loss.Bytes = true, loss.Files+1, loss.Bytes+info.Size()
				if committed[name].State != Clean {
					loss.Unique = append(loss.Unique, name)
				}
			}
			return nil
		})
	}
	return loss
}

// linkedFiles returns the files of dir if it is a linked worktree or a submodule, whose repository lies
// elsewhere and does not go with the paths.
func linkedFiles(ctx context.Context, dir string, paths []string) map[string]File {
	if link, err := os.Lstat(dir + "/.git"); err != nil || !link.Mode().IsRegular() {
		return nil
	}
	_, common := Dirs(dir)
	holdsRepository := func(name string) bool { return strings.HasPrefix(filepath.ToSlash(common)+"/", name+"/") }
	if slices.ContainsFunc(paths, holdsRepository) {
		return nil
	}
	files, err := Status(ctx, dir, nil, false)
	if err != nil {
		return nil
	}
	files[dir+"/.git"] = File{State: Clean}
	return files
}

// committedFiles leaves out a repository that goes with the paths, and one that git cannot read.
func committedFiles(ctx context.Context, paths []string) (files map[string]File, refusal error) {
	byRoot := map[string][]string{}
	for _, name := range paths {
		if root := Root(filepath.Dir(name)); root != "" && !slices.Contains(paths, root+"/.git") {
			byRoot[root] = append(byRoot[root], ":(literal)"+strings.TrimPrefix(name, root+"/"))
		}
	}
	files = map[string]File{}
	for root, pathspecs := range byRoot {
		if len(pathspecs) > mostPathspecs {
			pathspecs = nil
		}
		if found, err := Status(ctx, root, pathspecs, false); err == nil {
			maps.Copy(files, found)
		} else {
			refusal = err
		}
	}
	return files, refusal
}
