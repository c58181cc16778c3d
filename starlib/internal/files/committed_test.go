package files

import (
	"fmt"
	"testing"

	"github.com/focus-guard/focus-guard/internal/git/gittest"
	"github.com/focus-guard/focus-guard/starlib/internal/startest"
)

func TestTextInTheCommitAndTheIndex(t *testing.T) {
	repo := gittest.New(t)
	repo.Commit("a.txt", "committed")
	repo.Write("a.txt", "staged")
	repo.Git("add", "a.txt")
	repo.Write("a.txt", "edited")
	repo.Write("new.txt", "untracked")
	startest.Run(t, startest.World(t, nil), Module(), fmt.Sprintf(`
repo = files.resolve(%q)
assert.eq([files.committed_text(repo + "/a.txt"), files.staged_text(repo + "/a.txt")], ["committed", "staged"])
assert.eq(files.staged_text(repo + "/new.txt"), None)
`, repo.Dir))
}
