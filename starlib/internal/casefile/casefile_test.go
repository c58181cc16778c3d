package casefile

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"github.com/focus-guard/focus-guard/starlib/internal/startest"
)

const sample = `# Case

### 【一】One

| name | path | ttl |
|---|---|---|
| game | C:\Games\ | 60天 |
| sdk | vendor/sdk | 60 days |

### 【二】Two

| name | path | ttl |
|---|---|---|
| other | x | y |
`

func header() []string { return []string{"name", "path", "ttl"} }

func cellsOf(t *table) (all []string) {
	for _, r := range t.rows {
		all = append(all, r.cell(0)+";"+r.cell(1)+";"+r.cell(2))
	}
	return all
}

// asSaved returns the sample as people and their editors really leave it.
func asSaved() map[string]string {
	with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(sample) }
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(with("\n", "\r\n"))
	return map[string]string{
		"clean":            sample,
		"crlf and bom":     "\xef\xbb\xbf" + with("\n", "\r\n"),
		"cr":               with("\n", "\r"),
		"utf-16":           wide,
		"no final newline": strings.TrimSuffix(sample, "\n"),
		"double spaced":    with("\n", "  \n\n"),
		"realigned":        with("|---|---|---|", "| :--- | ---: | :-: |", " | ", "  \t|\u3000"),
		"squeezed":         with(" | ", "|"),
		"no outer pipes":   with("\n| ", "\n", " |\n", "\n"),
		"no rule":          with("|---|---|---|\n", ""),
		"code spans":       with(`C:\Games\`, "`C:\\Games\\`", "60天", "**60天**"),
		"heading ranks":    with("### 【一】", "## 【一】"),
		"translated":       with("| name | path | ttl |", "| 名 | 路径 | 期限 |"),
		"notes": with("| sdk", "a note | with a pipe\n#### Aside\n<!-- | old | x | 1h | -->\n"+
			"```\n| eg | x | 1h |\n### 【二】\n```\n| sdk"),
		"own table":      with("\n### 【二】", "\n| who | why |\n|---|---|\n| me | because |\n\n### 【二】"),
		"unclosed fence": with("# Case", "# Case\n```"),
	}
}

func TestReadsAndKeepsWhatPeopleSave(t *testing.T) {
	for name, saved := range asSaved() {
		t.Run(name, func(t *testing.T) {
			doc, err := parse([]byte(saved))
			if err != nil {
				t.Fatal(err)
			}
			rows := doc.table("【一】", header())
			want := []string{`game;C:\Games\;60天`, "sdk;vendor/sdk;60 days"}
			if got := cellsOf(rows); !slices.Equal(got, want) {
				t.Fatalf("read %q, want %q", got, want)
			}
			rows.insert([]string{"new", "a|b", ""})
			written, _ := doc.bytes()
			if doc, err = parse(written); err != nil {
				t.Fatal(err)
			}
			rows = doc.table("【一】", header())
			if got := cellsOf(rows); !slices.Equal(got, append([]string{"new;a|b;"}, want...)) {
				t.Fatalf("after an insert, read %q", got)
			}
			rows.remove(rows.find("new"))
			if back, _ := doc.bytes(); string(back) != saved {
				t.Errorf("the other bytes changed:\n%q\nwas\n%q", back, saved)
			}
		})
	}
}

func TestScriptAPI(t *testing.T) {
	startest.Run(t, startest.World(t, map[string]string{".ai/CASE_FILE.md": sample}), Module(), `
HEADER = ["name", "path", "ttl"]

def change(document, entries):
    if entries != ["mine"]:
        fail(entries)
    rows = document.table("【一】", HEADER)
    rows.find("sdk").set(1, "<b>|\n")
    rows.find("sdk").lift()
    document.add_line("【二】", "- old note")
    document.replace("【二】", "old", "new")
    document.append("\n### 【三】Three")
    document.table("【三】", HEADER).insert(["a", "b", "c"])

assert.eq(casefile.edit("mine", change), None)
document = casefile.read()[0]
assert.eq(document.lines("【一】")[3:5], [r"| sdk | \<b>\|  | 60 days |", r"| game | C:\Games\ | 60天 |"])
assert.eq(document.table("【一】", HEADER).rows()[0].cells, ["sdk", "<b>|", "60 days"])
assert.contains(document.lines("【二】"), "- new note")
assert.eq(document.lines("【三】"), ["", "| name | path | ttl |", "|---|---|---|", "| a | b | c |"])
assert.fails(lambda: casefile.edit("", lambda document, _: fail("slip")), "slip")

assert.eq(casefile.update("notes.md", lambda old: "first" if old == None else "second"), None)
seen = []
casefile.update("notes.md", seen.append)
assert.eq(seen, ["first"])
for name in ("../x", "a/b", ".gitignore", ""):
    assert.fails(lambda: casefile.update(name, str), "plain file name")
`)
}

func TestRefusesWhatItCouldDamage(t *testing.T) {
	const appendLine = `casefile.edit("", lambda document, _: document.append("x"))`
	for problem, content := range map[string]string{
		"not UTF-8":   "### \xa1\xbe\xd2\xbb\xa1\xbf\n",
		"larger than": strings.Repeat("x", maxBytes+1),
	} {
		world := startest.World(t, map[string]string{".ai/CASE_FILE.md": content})
		startest.Run(t, world, Module(), `assert.contains(`+appendLine+`, "`+problem+`")`)
		if after, _ := os.ReadFile(world.Workspace + "/.ai/CASE_FILE.md"); string(after) != content {
			t.Errorf("a file that is %s was changed", problem)
		}
	}
}

// FuzzDocument holds that any file is either refused or kept byte for byte,
// and that a row written into it can be found again.
func FuzzDocument(f *testing.F) {
	for _, saved := range asSaved() {
		f.Add([]byte(saved), `dir\a|b`)
	}
	f.Fuzz(func(t *testing.T, data []byte, key string) {
		doc, err := parse(data)
		if err != nil {
			return
		}
		if same, _ := doc.bytes(); !bytes.Equal(same, data) {
			t.Fatalf("parsing changed the file to %q", same)
		}
		if _, _, found := doc.section("【一】"); !found || !utf8.ValidString(key) {
			return
		}
		before := slices.Clone(doc.lines)
		rows := doc.table("【一】", header())
		key = "f" + key
		rows.insert([]string{key, "1", ""})
		if rows.find(key) == nil {
			t.Fatalf("the row %q is not found again", key)
		}
		isAdded := func(l *line) bool { return l.number == 0 }
		if kept := slices.DeleteFunc(slices.Clone(doc.lines), isAdded); !slices.Equal(kept, before) {
			t.Fatal("an insert lost or moved a line")
		}
		for _, r := range rows.rows {
			first := r.cell(0)
			if rows.set(r, 2, "2"); r.cell(0) != first || r.cell(2) != "2" {
				t.Fatalf("setting a cell gave %q", r.line.text)
			}
		}
	})
}
