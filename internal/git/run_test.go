package git

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/focus-guard/focus-guard/internal/git/gittest"
)

func TestAPartialCloneFetchesNothing(t *testing.T) {
	origin := gittest.New(t)
	origin.Commit("tools/Makefile", "clean:\n")
	origin.Git("config", "uploadpack.allowFilter", "true")
	clone := gittest.Repo{T: t, Dir: t.TempDir()}
	clone.Git("clone", "-q", "--no-local", "--filter=blob:none", "--sparse", origin.Dir, ".")
	packs := func() []string {
		names, _ := filepath.Glob(clone.Dir + "/.git/objects/pack/*")
		return names
	}
	before := packs()
	if _, err := Blob(t.Context(), clone.Dir, "HEAD:tools/Makefile"); err == nil || !slices.Equal(before, packs()) {
		t.Error("the blob was fetched")
	}
	if clone.Git("cat-file", "blob", "HEAD:tools/Makefile") != "clean:" {
		t.Error("git itself cannot fetch here, so the test shows nothing")
	}
}

func TestSafeDirectoryComesFromTheEnvironment(t *testing.T) {
	repo := gittest.New(t)
	repo.Commit("a", "one")
	t.Setenv("GIT_DIR", t.TempDir())
	t.Setenv("GIT_CONFIG_COUNT", "2")
	t.Setenv("GIT_CONFIG_KEY_0", "safe.directory")
	t.Setenv("GIT_CONFIG_VALUE_0", "*")
	t.Setenv("GIT_CONFIG_KEY_1", "core.fsmonitor")
	t.Setenv("GIT_CONFIG_VALUE_1", "spy")
	for key, want := range map[string]string{"safe.directory": "*\n", "core.fsmonitor": "false\n", "core.bare": "false\n"} {
		if got, err := Run(t.Context(), repo.Dir, "config", key); got != want {
			t.Errorf("%s is %q (%v), want %q", key, got, err, want)
		}
	}
}

func TestMeasureSaysWhyGitRefused(t *testing.T) {
	repo := gittest.New(t)
	repo.Commit("d/a", "one")
	if loss := Measure(t.Context(), []string{repo.Dir + "/d"}, 10); loss.Refusal != nil || len(loss.Unique) > 0 {
		t.Errorf("a committed file gives %+v", loss)
	}
	repo.Write(".git/config", "[broken")
	loss := Measure(t.Context(), []string{repo.Dir + "/d"}, 10)
	if loss.Refusal == nil || !strings.Contains(loss.Refusal.Error(), "bad config") {
		t.Errorf("the refusal is %v", loss.Refusal)
	}
}

func TestIsBlobKnowsBothKindsOfID(t *testing.T) {
	for _, format := range []string{"sha1", "sha256"} {
		repo := gittest.New(t, "--object-format="+format)
		repo.Commit("a", "one")
		if id := repo.Git("rev-parse", "HEAD:a"); !IsBlob(id, []byte("one")) || IsBlob(id, []byte("two")) {
			t.Errorf("%s: %s is not told from other content", format, id)
		}
	}
}

func TestMeasureKnowsThatALinkedWorktreeIsCommitted(t *testing.T) {
	repo := gittest.New(t)
	repo.Commit("a", "1")
	repo.Commit(".env.example", "2")
	repo.Git("worktree", "add", "-q", "trees/probe")
	repo.Write("trees/probe/idea", "3")
	for _, target := range []string{"/trees/probe", "/trees"} {
		loss := Measure(t.Context(), []string{repo.Dir + target}, 10)
		if len(loss.Unique) != 1 || loss.Unique[0] != repo.Dir+"/trees/probe/idea" {
			t.Errorf("%s: found nowhere else: %q", target, loss.Unique)
		}
	}
	loss := Measure(t.Context(), []string{repo.Dir + "/trees", repo.Dir + "/.git"}, 1000)
	if !slices.Contains(loss.Unique, repo.Dir+"/trees/probe/a") {
		t.Errorf("a file counts as committed though its repository goes too")
	}
}
