package checkout

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestStatusRunsNoFilterAndWritesNothing(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	dir := filepath.ToSlash(t.TempDir())
	t.Setenv("HOME", dir)
	run := func(args ...string) {
		identity := []string{"-C", dir, "-c", "user.name=test", "-c", "user.email=test@example.com"}
		if out, err := exec.Command("git", append(identity, args...)...).CombinedOutput(); err != nil {
			t.Fatalf("git %v: %v: %s", args, err, out)
		}
	}
	write := func(content string, names ...string) {
		for _, name := range names {
			if err := os.WriteFile(dir+"/"+name, []byte(content), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
	write("one", "clean", "changed", "missing", "hidden")
	write("ignored", ".gitignore")
	run("init", "-q")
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
