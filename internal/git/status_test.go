package git

import (
	"fmt"
	"os"
	"testing"

	"github.com/focus-guard/focus-guard/internal/git/gittest"
)

func TestStatusRunsNoFilterAndWritesNothing(t *testing.T) {
	repo := gittest.New(t)
	dir, run := repo.Dir, repo.Git
	write := func(content string, names ...string) {
		for _, name := range names {
			if err := os.WriteFile(dir+"/"+name, []byte(content), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
	write("one", "clean", "changed", "missing", "hidden")
	write("ignored", ".gitignore")
	run("add", ".")
	run("commit", "-qm", "All")
	run("update-index", "--assume-unchanged", "hidden")
	run("config", "filter.spy.clean", fmt.Sprintf("touch '%s/ran'; cat", dir))
	run("config", "filter.spy.required", "true")
	write("* filter=spy", ".gitattributes")
	write("two", "changed", "hidden", "untracked", "ignored")
	write("one", "clean") // Its time has changed, so git has to read it.
	os.Remove(dir + "/missing")
	index, _ := os.ReadFile(dir + "/.git/index")

	files, err := Status(t.Context(), dir, nil, true)
	for _, state := range []State{Clean, Changed, Missing, Hidden, Untracked, Ignored} {
		if got := files[dir+"/"+string(state)].State; got != state {
			t.Errorf("the %s file is %q (%v)", state, got, err)
		}
	}
	after, _ := os.ReadFile(dir + "/.git/index")
	if _, err := os.Stat(dir + "/ran"); err == nil || string(after) != string(index) {
		t.Error("the filter ran, or the index changed")
	}
}
