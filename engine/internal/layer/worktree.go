package layer

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/focus-guard/focus-guard/internal/regularfile"
)

// repositoryOf returns, for a linked worktree, its main checkout or else its
// bare repository, and "" for any other folder. The repository must name the
// worktree in turn: an unpacked archive could claim to be anyone's.
func repositoryOf(workspace string) (repository string, bare bool) {
	link := filepath.Join(workspace, ".git")
	if info, err := os.Lstat(link); err != nil || !info.Mode().IsRegular() {
		return "", false
	}
	private := pathIn(link, "gitdir:")
	if private == "" {
		return "", false
	}
	common := pathIn(filepath.Join(private, "commondir"), "")
	isListed := filepath.Dir(private) == filepath.Join(common, "worktrees") &&
		pathIn(filepath.Join(private, "gitdir"), "") == link
	switch {
	case common == "" || !isListed:
		return "", false
	case filepath.Base(common) == ".git":
		return filepath.Dir(common), false
	}
	return common, true
}

// pathIn returns the real path that one of git's files names, or "".
func pathIn(file, prefix string) string {
	content, err := regularfile.Read(file, 8<<10)
	named, found := strings.CutPrefix(string(content), prefix)
	if err != nil || !found {
		return ""
	}
	if named = strings.TrimSpace(named); !filepath.IsAbs(named) {
		named = filepath.Join(filepath.Dir(file), named)
	}
	resolved, _ := filepath.EvalSymlinks(named)
	return resolved
}
