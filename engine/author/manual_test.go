package author

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
	"github.com/bmatcuk/doublestar/v4"
)

var project = os.DirFS("../..")

func filesLike(t *testing.T, pattern string) []string {
	names, err := doublestar.Glob(project, pattern, doublestar.WithFilesOnly())
	if err != nil || len(names) == 0 {
		t.Fatalf("no file fits %s: %v", pattern, err)
	}
	return names
}

func TestDocsAreShort(t *testing.T) {
	const limit = 16_000
	words := 0
	for _, page := range filesLike(t, "docs/*.md") {
		if page != "docs/changelog.md" {
			words += len(strings.Fields(read(t, page)))
		}
	}
	if words > limit {
		t.Errorf("docs/*.md hold %d words, more than %d; move what is looked up into docs/reference", words, limit)
	}
}

var (
	codeBlock   = regexp.MustCompile("(?ms)^```.*?^```$")
	headingLine = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
)

func prose(t *testing.T, page string) string {
	return codeBlock.ReplaceAllString(read(t, page), "")
}

// anchorsOf names a page's headings as GitHub does.
func anchorsOf(t *testing.T, page string) (anchors []string) {
	for _, heading := range headingLine.FindAllStringSubmatch(prose(t, page), -1) {
		kept := notInAnchor.ReplaceAllString(strings.ToLower(heading[1]), "")
		anchors = append(anchors, strings.ReplaceAll(kept, " ", "-"))
	}
	return anchors
}

func TestDocsLinksResolve(t *testing.T) {
	relativeLink := regexp.MustCompile(`\]\(([^():#\s]*)(?:#([^()\s]+))?\)`)
	linked := map[string]bool{}
	for _, page := range filesLike(t, "{README*.md,docs/**/*.md,testscripts/README.md}") {
		for _, link := range relativeLink.FindAllStringSubmatch(prose(t, page), -1) {
			target := page
			if link[1] != "" {
				target = path.Join(path.Dir(page), link[1])
				linked[target] = true
			}
			if _, err := fs.Stat(project, target); err != nil {
				t.Errorf("%s links to %s, which does not exist", page, target)
			} else if link[2] != "" && !slices.Contains(anchorsOf(t, target), link[2]) {
				t.Errorf("%s links to %s#%s, which is no heading there", page, target, link[2])
			}
		}
	}
	for _, name := range filesLike(t, "docs/**") {
		if !linked[name] {
			t.Errorf("no page links to %s", name)
		}
	}
}

func TestDocsThatTheSourceNamesExist(t *testing.T) {
	mention := regexp.MustCompile(`\bdocs/[a-z/-]+\.md\b`)
	for _, source := range filesLike(t, "{cmd,engine,internal,rules,starlib}/**/*.{go,star,toml,mjs}") {
		if strings.Contains(source, "_test.") {
			continue
		}
		for _, page := range mention.FindAllString(read(t, source), -1) {
			if _, err := fs.Stat(project, page); err != nil {
				t.Errorf("%s names %s, which does not exist", source, page)
			}
		}
	}
}

func TestDocsGiveTheRealDefaults(t *testing.T) {
	defaults := map[string]string{}
	for _, s := range builtIn(t).Settings("") {
		defaults[toml.Key(s.Keys).String()] = shortened(s.Value)
	}
	row := regexp.MustCompile("(?m)^\\| `([\\w.]+)` \\| (?:`(.*?)`|a list) \\|")
	rows := row.FindAllStringSubmatch(read(t, "docs/settings.md"), -1)
	if len(rows) == 0 {
		t.Fatal("docs/settings.md has no table of settings")
	}
	for _, cells := range rows {
		name, shown := cells[1], cells[2]
		if actual, exists := defaults[name]; !exists {
			t.Errorf("docs/settings.md lists %s, which is no setting", name)
		} else if shown != "" && shown != actual {
			t.Errorf("docs/settings.md gives %s the default %s, but it is %s", name, shown, actual)
		}
	}
}
