package checkpoint

import (
	"flag"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func oddNames() []string {
	names := []string{"a", "b", "c.txt", "with space", "-rf", "中文", "[id]", "{x}", "#!", ".hidden", ".gitattributes", "git~1"}
	if !onWindows {
		names = append(names, "new\nline", "tab\t", `back\slash`, `"quoted"`, "*", ":(glob)x", "trailing ")
	}
	if _, err := os.Stat("/proc"); err == nil && !onWindows {
		names = append(names, "\xff\xfe", "A") // Other systems want UTF-8, and ignore case.
	}
	return names
}

var contents = rapid.OneOf(
	rapid.SampledFrom([]string{"", "one\n", "one\r\ntwo\r\n", "mixed\r\nends\n", "\uFEFFmarked", "* text=auto eol=crlf ident\n$Id$"}),
	rapid.Map(rapid.SliceOfN(rapid.Byte(), 1, 200), func(b []byte) string { return string(b) }),
)

// change makes one random change. Before the task it may also plant a repository.
func (s *site) change(t *rapid.T, plant bool) {
	var paths, folders []string
	for _, name := range slices.Sorted(maps.Keys(s.picture(".", false))) {
		if name = strings.ReplaceAll(name, string(os.PathSeparator), "/"); gitFolderOf(name) != "" {
			continue
		}
		if lstat(name).Kind == Folder {
			folders = append(folders, name)
		}
		paths = append(paths, name)
	}
	fresh := path.Join(rapid.SampledFrom(folders).Draw(t, "folder"), rapid.SampledFrom(oddNames()).Draw(t, "name"))
	old := rapid.SampledFrom(paths).Draw(t, "existing")
	clear := func(name string) {
		s.must(os.RemoveAll(name))
	}
	switch kind := rapid.IntRange(0, 9).Draw(t, "kind"); {
	case kind <= 1:
		clear(fresh)
		s.must(os.WriteFile(fresh, []byte(contents.Draw(t, "content")), 0o644))
	case kind == 2:
		clear(fresh)
		s.must(os.Mkdir(fresh, 0o755))
	case kind == 3 && !onWindows:
		clear(fresh)
		s.must(os.Symlink(rapid.SampledFrom([]string{"a", "..", "/nowhere", "."}).Draw(t, "target"), fresh))
	case kind == 4 && lstat(old).Kind == File && os.Chmod(old, lstat(old).Mode|0o200) == nil:
		s.must(os.WriteFile(old, []byte(contents.Draw(t, "content")), 0o644))
	case kind == 5 && lstat(old).Kind == File && !onWindows:
		s.must(os.Chmod(old, rapid.SampledFrom([]fs.FileMode{0o600, 0o755, 0o444, 0o640, 0o711 | fs.ModeSetuid}).Draw(t, "mode")))
	case kind == 6 && lstat(old).Kind == Folder && old != s.workspace && !onWindows:
		s.must(os.Chmod(old, rapid.SampledFrom([]fs.FileMode{0o700, 0o775, 0o777 | fs.ModeSticky}).Draw(t, "mode")))
	case kind == 7 && old != s.workspace:
		clear(old)
	case kind == 8 && !within(fresh, old) && lstat(fresh).Kind == Absent && (plant || !holdsRepository(s, old)):
		s.must(os.Rename(old, fresh))
	case kind == 9 && plant && lstat(old).Kind == Folder:
		s.must(os.MkdirAll(old+"/.git/refs", 0o755))
		s.must(os.WriteFile(old+"/.git/HEAD", []byte("ref: refs/heads/main\n"), 0o644))
	}
}

func holdsRepository(s *site, dir string) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(s.picture(strings.TrimPrefix(dir, s.workspace), false))), func(name string) bool {
		return strings.HasSuffix(name, ".git")
	})
}

// repositories are named, as by a delete of the folders that hold them.
func (s *site) repositories() (names []string) {
	for name := range s.picture(".", false) {
		if rest, _ := below(filepath.ToSlash(name), s.workspace); isGitFolder(rest) {
			names = append(names, rest)
		}
	}
	return names
}

// seed makes a property test quick and repeatable, unless -rapid.seed is given.
func seed() {
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		flag.Set("rapid.seed", "1")
		flag.Set("rapid.checks", "60")
		flag.Set("rapid.shrinktime", "3s")
	}
}

func TestUndoGivesBackTheTreeAndRedoTheChangedOne(t *testing.T) {
	seed()
	rapid.Check(t, func(rt *rapid.T) {
		s := siteIn(rt, t.TempDir())
		for range rapid.IntRange(5, 40).Draw(rt, "size") {
			s.change(rt, true)
		}
		// The second task starts from the first one's catalog.
		for range 2 {
			before := s.picture(".", false)
			task := s.do(func() {
				for range rapid.IntRange(1, 12).Draw(rt, "changes") {
					s.change(rt, false)
				}
			}, s.repositories()...)
			after, repositories := s.picture(".", false), len(s.repositories())
			task.undo()
			s.wantPicture(s.picture(".", false), before)
			if len(s.repositories()) > repositories {
				return // A redo removes no repository.
			}
			task.redo()
			s.wantPicture(s.picture(".", false), after)
		}
	})
}
