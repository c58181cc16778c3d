package gitignore

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestIgnoresWhatGitDoes(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	root, home := t.TempDir(), t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_CONFIG_HOME", "")
	git := func(args ...string) string {
		out, err := exec.Command("git", append([]string{"-C", root}, args...)...).Output()
		if err != nil {
			t.Fatal(err)
		}
		return string(out)
	}
	write := func(name, content string) {
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	git("init", "-q")
	write(home+"/.gitconfig", "[core]\n\texcludesFile = ~/mine\n")
	write(home+"/mine", "*.swp\n")
	write(root+"/.git/info/exclude", "private\n!b.swp\n")
	write(root+"/.gitignore", "\uFEFF*.log\r\n!keep.log\r\n# note\n\\#hash\n/top\nbuild/\ndoc/*.txt\n**/deep/x\nall/**\n!all/kept\n"+
		"a/**/z\n*.py[co]\nv[[:digit:]]\n{a,b}\nspaced  \nq?\n[!a-y]z\n")
	write(root+"/sub/.gitignore", "!*.log\n/local\n!build/\n")
	var names []string
	for _, dir := range []string{"", "sub/", "other/", "build/", "sub/build/", "doc/", "doc/more/", "all/", "a/", "a/1/2/", "deep/", "sub/deep/"} {
		for name := range strings.FieldsSeq("x z zz qq b a.log keep.log #hash top local n.txt kept m.pyc m.py v1 vv {a,b} spaced private a.swp b.swp") {
			names = append(names, dir+name)
			write(filepath.Join(root, dir, name), "")
		}
	}
	seen := strings.Split(git("ls-files", "-z", "--others", "--exclude-standard"), "\x00")
	for _, name := range names {
		if got, want := NewTree(root, home).Ignores(name, false), !slices.Contains(seen, name); got != want {
			t.Errorf("%s: ignored is %v, but for git %v", name, got, want)
		}
	}
}
