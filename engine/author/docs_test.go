package author

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	goparser "go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/focus-guard/focus-guard/engine/internal/layer"
	"github.com/focus-guard/focus-guard/engine/internal/pack"
	"github.com/focus-guard/focus-guard/engine/internal/script"
)

var update = flag.Bool("update", false, "rewrite the generated parts of the docs")

func builtIn(t *testing.T) *pack.Inspection {
	inspection, err := inspect([]layer.Layer{layer.Builtin()})
	if err != nil {
		t.Fatal(err)
	}
	return inspection
}

func read(t *testing.T, path string) string {
	text, err := os.ReadFile(filepath.Join("../..", path))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func TestGeneratedDocs(t *testing.T) {
	inspection := builtIn(t)
	for _, part := range []struct{ page, name, text string }{
		{"docs/reference/settings.md", "statutes", statuteTable(inspection)},
		{"docs/reference/settings.md", "settings", settingTables(t, inspection)},
		{"docs/reference/extras.md", "signals", signalTable(inspection)},
		{"docs/reference/rule-api.md", "modules", moduleDocs(t)},
	} {
		opening, closing := "<!-- generated: "+part.name+" -->\n", "<!-- end -->"
		before, rest, opened := strings.Cut(read(t, part.page), opening)
		current, after, closed := strings.Cut(rest, closing)
		switch {
		case !opened || !closed:
			t.Errorf("%s has no place for its %s", part.page, part.name)
		case *update:
			updated := before + opening + part.text + closing + after
			if err := os.WriteFile(filepath.Join("../..", part.page), []byte(updated), 0o644); err != nil {
				t.Fatal(err)
			}
		case current != part.text:
			const mend = "run go test ./engine/author -run Docs -update"
			t.Errorf("the %s in %s are out of date; %s", part.name, part.page, mend)
		}
	}
}

func tableRow(cells ...string) string {
	for i, cell := range cells {
		cells[i] = strings.ReplaceAll(cell, "|", `\|`)
	}
	return "| " + strings.Join(cells, " | ") + " |\n"
}

func statuteTable(inspection *pack.Inspection) string {
	var rows []string
	for _, s := range inspection.Statutes {
		mode := s.Default
		if s.Core {
			mode = "no switch"
		} else if s.Gate {
			mode += ", a gate"
		}
		rows = append(rows, tableRow("`"+s.Name+"`", mode, firstDocLine(inspection.Scripts[s.Script])))
	}
	slices.Sort(rows)
	return "| Statute | Default | What it does |\n|---|---|---|\n" + strings.Join(rows, "")
}

func signalTable(inspection *pack.Inspection) string {
	rows := inspection.Rows("signal")
	slices.SortFunc(rows, func(a, b pack.Entry) int { return a.At.Line - b.At.Line })
	table := "| Signal | Weight | The command |\n|---|---|---|\n"
	for _, row := range rows {
		table += tableRow("`"+row.Keys[0]+"`", cell(row, "weight"), cell(row, "reason"))
	}
	return table
}

// settingTables puts the top-level settings first, and otherwise keeps the files' order.
func settingTables(t *testing.T, inspection *pack.Inspection) string {
	settings := inspection.Settings("")
	slices.SortStableFunc(settings, func(a, b pack.Entry) int {
		topFirst := min(len(a.Keys), 2) - min(len(b.Keys), 2)
		return cmp.Or(topFirst, strings.Compare(a.At.File, b.At.File), a.At.Line-b.At.Line)
	})
	text, current := "", "-"
	for _, s := range settings {
		lines := strings.Split(read(t, s.At.File), "\n")
		table, keys := "", s.Keys
		if len(keys) > 1 {
			table, keys = keys[0], keys[1:]
		}
		if table != current {
			current = table
			text += "\n### " + cmp.Or(table, "Before any table") + "\n"
			if header := slices.Index(lines, "["+table+"]"); header >= 0 && commentAt(lines, header) != "" {
				text += "\n" + commentAt(lines, header) + "\n"
			}
			text += "\n| Setting | Default | Meaning |\n|---|---|---|\n"
		}
		text += tableRow("`"+toml.Key(keys).String()+"`", "`"+shortened(s.Value)+"`", commentAt(lines, s.At.Line-1))
	}
	return text
}

// A comment is read alone, as a row of docs/reference/settings.md, so it may not run on from its neighbour.
func TestDocsExplainEverySetting(t *testing.T) {
	sentence := regexp.MustCompile(`^[^a-z].*\.$`)
	for _, s := range builtIn(t).Settings("") {
		place := fmt.Sprintf("%s:%d: %s", s.At.File, s.At.Line, toml.Key(s.Keys))
		comment := commentAt(strings.Split(read(t, s.At.File), "\n"), s.At.Line-1)
		if comment == "" {
			t.Errorf("%s has no comment; say what it does on the line above it", place)
		} else if !sentence.MatchString(comment) {
			t.Errorf("%s needs a whole sentence as its comment, not %q", place, comment)
		}
	}
}

// commentAt returns the comment above a line of TOML and the one at its end.
func commentAt(lines []string, at int) string {
	var parts []string
	for above := at - 1; above >= 0 && strings.HasPrefix(lines[above], "#"); above-- {
		parts = slices.Insert(parts, 0, lines[above][1:])
	}
	for i, r := range lines[at] {
		if r == '#' && toml.Unmarshal([]byte(lines[at][:i]), new(map[string]any)) == nil {
			parts = append(parts, lines[at][i+1:])
			break
		}
	}
	return strings.ReplaceAll(strings.Join(strings.Fields(strings.Join(parts, " ")), " "), "*", `\*`)
}

func shortened(value any) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.Encode(value)
	text := []rune(strings.TrimSpace(out.String()))
	if len(text) > 40 {
		text = append(text[:39], '…')
	}
	return string(text)
}

// moduleDocs copies the package comment of each module that has no page of its own.
func moduleDocs(t *testing.T) (text string) {
	for _, name := range (script.Language{}).Predeclared().Keys() {
		sources, _ := filepath.Glob(filepath.Join("../../starlib/internal", name, "*.go"))
		for _, source := range sources {
			const docOnly = goparser.ParseComments | goparser.PackageClauseOnly
			file, err := goparser.ParseFile(token.NewFileSet(), source, nil, docOnly)
			if err != nil {
				t.Fatal(err)
			}
			if file.Doc != nil {
				doc := regexp.MustCompile(`^Package [^:.]*[:.] `).ReplaceAllString(file.Doc.Text(), "")
				doc = strings.ToUpper(doc[:1]) + strings.ReplaceAll(doc[1:], "\t", "  ")
				text += fmt.Sprintf("\n### %s\n\n```text\n%s```\n", name, doc)
			}
		}
	}
	return text
}

func TestDocsNameTheWholeAPI(t *testing.T) {
	page := read(t, "docs/reference/rule-api.md")
	mention := func(pattern, name string) {
		if !regexp.MustCompile(pattern).MatchString(page) {
			t.Errorf("docs/reference/rule-api.md does not describe %s", name)
		}
	}
	owners := script.Language{}.Predeclared()
	owners["ctx"], owners["assert"] = new(script.Context), assertions()
	for name, value := range owners {
		owner, isModule := value.(starlark.HasAttrs)
		if !isModule {
			mention(`[`+"`"+` ]`+name+`\(`, name)
			continue
		}
		for _, member := range owner.AttrNames() {
			if name != "shell" {
				mention(`\b`+name+`\.`+member+`\b|(?s)### `+name+"\n\n```[^`]*\\b"+member+`\b`, name+"."+member)
			}
		}
		for _, named := range regexp.MustCompile("`"+name+`\.(\w+)`).FindAllStringSubmatch(page, -1) {
			if !slices.Contains(owner.AttrNames(), named[1]) {
				t.Errorf("docs/reference/rule-api.md describes %s.%s, which does not exist", name, named[1])
			}
		}
	}
	moves := player{}.value().(starlark.HasAttrs).AttrNames()
	for _, name := range slices.Concat(subjectFields(t), moves, decision{}.AttrNames()) {
		mention("`"+name+"[`(]", name)
	}
}

// subjectMakers names the file that makes each event's subject, and the decision.
var subjectMakers = map[string]string{
	"session_start": "event.star", "prompt": "pipeline/prompt.star", "pre_tool": "base/call.star",
	"stop": "pipeline/closing.star", decisionRow: "decide.star",
}

func widestRecord(file layer.File) (widest []string) {
	for call := range nodes[*syntax.CallExpr](parse(file, nil)) {
		if names, _ := keywords(call); len(names) > len(widest) {
			widest = names
		}
	}
	return widest
}

func subjectFields(t *testing.T) (fields []string) {
	scripts := builtIn(t).Scripts
	for _, maker := range subjectMakers {
		fields = append(fields, widestRecord(scripts[maker])...)
	}
	return fields
}

func TestDocsNameEveryFunctionOfTheRuleAPI(t *testing.T) {
	page := read(t, "docs/reference/rule-api.md")
	for def := range nodes[*syntax.DefStmt](parse(builtIn(t).Scripts["lib/api.star"], nil)) {
		if name := def.Name.Name; !strings.HasPrefix(name, "_") && !strings.Contains(page, "`"+name+"(") {
			t.Errorf("docs/reference/rule-api.md does not describe %s", name)
		}
	}
}
