package library

import (
	"flag"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	flag.Set("rapid.seed", "1")
	m.Run()
}

func TestSplit(t *testing.T) {
	for document, want := range map[string][]string{
		"## A\none\n## B ##\ntwo":             {"A", "one", "B", "two"},
		"\r\n## A\r\n\r\none\r\ntwo\r\n":      {"A", "one\ntwo"},
		"# Top\nopening\n## A\none":           {"Top", "opening", "A", "one"},
		"opening\nmore\n## A\none":            {"opening", "opening\nmore", "A", "one"},
		"# Top\n## Empty\n\n## A\n### a\none": {"A", "### a\none"},
		"## A\n```\n## not\n```\n> ## nor":    {"A", "```\n## not\n```\n> ## nor"},
		"A\n---\none\n\n#5 B\n---\ntwo":       {"A", "one", "#5 B", "two"},
		"---\ntags: x\n---\n## A\none":        {"A", "one"},
		"just one line":                       {"just one line", "just one line"},
		" \n":                                 nil,
	} {
		var got []string
		for _, p := range split(document) {
			got = append(got, p.title, p.body)
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%q gave %q, want %q", document, got, want)
		}
	}
}

func TestSlug(t *testing.T) {
	for title, want := range map[string]string{
		"../../Etc: passwd!": "etc-passwd", "缓存 与 TTL": "缓存-与-ttl", "???": "block",
		strings.Repeat("长", 50): strings.Repeat("长", 40),
	} {
		if got := slug(title); got != want {
			t.Errorf("%q gave %q, want %q", title, got, want)
		}
	}
}

func TestRebuildingWritesNothingWhateverTheTitles(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		"a", "缓存", `\`, "|", `"`, "<b>", "[", ": ", "#", " ", "\x01", "0123456789abcdef", "| 新建 |",
	})
	rapid.Check(t, func(r *rapid.T) {
		folder, document := t.TempDir(), ""
		for _, title := range rapid.SliceOfN(rapid.SliceOfN(pieces, 1, 5), 1, 3).Draw(r, "titles") {
			document += "## t" + strings.Join(title, "") + "\nbody\n"
		}
		// The second round retires every block, whose title then comes from the index alone.
		for _, passages := range [][]passage{split(document), nil} {
			first, err := build(folder, passages, time.Now())
			again, errAgain := build(folder, passages, time.Now().Add(time.Hour))
			if err != nil || errAgain != nil || first.written == 0 || again.written > 0 {
				r.Fatalf("wrote %d files (%v), then %d (%v)", first.written, err, again.written, errAgain)
			}
		}
		title := split(document)[0].title
		content, _ := os.ReadFile(filepath.Join(folder, "B001-"+slug(title)+".md"))
		top, _, _ := strings.Cut(string(content), "\n---\n")
		var matter struct{ Title string }
		if err := yaml.Unmarshal([]byte(top), &matter); err != nil || matter.Title != title {
			r.Fatalf("the title %q came back as %q: %v", title, matter.Title, err)
		}
	})
}

func FuzzSplit(f *testing.F) {
	f.Add("# a\nb\n## c\n```\n## d\n```\ne\n--\nf")
	f.Add("---\na: b\n---\n[x]: y\nz\n--\n")
	f.Fuzz(func(t *testing.T, document string) {
		if !utf8.ValidString(document) {
			return
		}
		for _, p := range split(document) {
			if p.title == "" || p.body == "" || strings.Contains(p.title, "\n") {
				t.Errorf("got %q", p)
			}
		}
	})
}
