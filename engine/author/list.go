package author

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"github.com/focus-guard/focus-guard/engine"
	"github.com/focus-guard/focus-guard/engine/internal/layer"
	"github.com/focus-guard/focus-guard/engine/internal/pack"
)

// Item is a statute, a signature or a profile.
type Item struct {
	Kind string `json:"kind"`
	Name string `json:"name"`
	// Mode says whether it is in force, in the words of rules/pipeline/commands/authoring.star.
	Mode    string `json:"mode"`
	Layer   string `json:"layer"`
	Source  string `json:"source"`
	Summary string `json:"summary"`
}

// Setting is one merged value, and where it was last set.
type Setting struct {
	Keys   []string `json:"keys"`
	Value  any      `json:"value"`
	Layer  string   `json:"layer"`
	Source string   `json:"source"`
}

// Settings returns the profile that applies to a model, and the settings under it.
func (r *Rules) Settings(model string) (profile string, settings []Setting, err error) {
	inspection, err := inspect(r.layers)
	if err != nil {
		return "", nil, err
	}
	profile, layerOf := inspection.Profile(model), r.layersByFile()
	for _, entry := range inspection.Settings(profile) {
		settings = append(settings, Setting{entry.Keys, entry.Value, layerOf[entry.At.File], entry.At.String()})
	}
	slices.SortStableFunc(settings, func(a, b Setting) int { return min(len(a.Keys), 2) - min(len(b.Keys), 2) })
	return profile, settings, nil
}

func (r *Rules) layersByFile() map[string]string {
	names := map[string]string{}
	for _, own := range r.layers {
		for _, file := range own.Contents() {
			names[file.Path] = own.Name
		}
	}
	return names
}

// List returns every statute, signature and profile.
func (r *Rules) List() (items []Item, err error) {
	inspection, err := inspect(r.layers)
	if err != nil {
		return nil, err
	}
	modes, err := r.modes(inspection)
	layerOf := r.layersByFile()
	add := func(kind, name, fallback string, at layer.Position, summary string) {
		inForce := cmp.Or(modes[kind][name], fallback)
		items = append(items, Item{kind, name, inForce, layerOf[at.File], at.String(), summary})
	}
	byName := func(a, b pack.Statute) int { return cmp.Compare(a.Name, b.Name) }
	for _, s := range slices.SortedFunc(slices.Values(inspection.Statutes), byName) {
		add("statute", s.Name, s.Default, s.Source, firstDocLine(inspection.Scripts[s.Script]))
	}
	for _, row := range inspection.Rows("signature") {
		summary := cell(row, "class") + ": " + cell(row, "reason")
		if group := cell(row, "group"); group != "" {
			summary += " (setting optional." + group + ")"
		}
		add("signature", row.Keys[0], "off", row.At, summary)
	}
	for _, profile := range inspection.Profiles() {
		add("profile", profile.Keys[0], "-", profile.At, cell(profile, "description"))
	}
	return items, err
}

// modes asks the rules, because what a mode depends on is theirs to say.
func (r *Rules) modes(inspection *pack.Inspection) (modes map[string]map[string]string, err error) {
	if !inspection.HasCommand("modes") {
		return nil, nil
	}
	statutes := []any{}
	for _, s := range inspection.Statutes {
		statutes = append(statutes, map[string]any{
			"name": s.Name, "gate": s.Gate, "core": s.Core, "lite": s.Lite,
			"default": s.Default, "enable_env": s.EnableEnv,
		})
	}
	request := map[string]any{"statutes": statutes}
	return modes, engine.New(r.options).Call(engine.Caller{Cwd: r.workspace}, "modes", request, &modes)
}

func cell(row pack.Entry, key string) string {
	table, _ := row.Value.(map[string]any)
	if value, ok := table[key]; ok {
		return fmt.Sprint(value)
	}
	return ""
}

func firstDocLine(file layer.File) string {
	parsed, err := pack.Dialect.Parse(file.Path, file.Text, 0)
	if err != nil || len(parsed.Stmts) == 0 {
		return ""
	}
	statement, ok := parsed.Stmts[0].(*syntax.ExprStmt)
	if !ok {
		return ""
	}
	doc, _ := literal(statement.X)
	line, _, _ := strings.Cut(strings.TrimSpace(doc), "\n")
	return line
}
