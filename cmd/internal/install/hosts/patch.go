package hosts

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/focus-guard/focus-guard/cmd/internal/install/plan"
)

// patchRow is what doctor needs of an entry in a patch file, or of a row that one inserts.
type patchRow struct {
	ID, Name string
	Disabled any
	Insert   []patchRow
	Config   struct {
		Hook, Serve, Tool, Args []string
		Command                 string
		ConfigPath              string `yaml:"configPath"`
	}
	file, line string
}

type patchRows []patchRow

func (r patchRow) marked(mark string) bool { return strings.HasSuffix(strings.TrimSpace(r.line), mark) }

// parsePatch returns each entry, followed by the rows that it inserts.
func parsePatch(text, file string) (rows patchRows, err error) {
	var entries []yaml.Node
	if err := yaml.Unmarshal([]byte(text), &entries); err != nil {
		return nil, err
	}
	lines := strings.Split(text, "\n")
	for _, node := range entries {
		var entry patchRow
		_ = node.Decode(&entry) // other plugins' settings need not fit, and the rest is decoded regardless
		for _, r := range append([]patchRow{entry}, entry.Insert...) {
			r.file, r.line = file, lines[min(node.Line, len(lines))-1]
			rows = append(rows, r)
		}
	}
	return rows, nil
}

func (m *Mount) readPatches(s *Setup) (all patchRows) {
	for _, dir := range append(dshProfiles(s), dshDir(s)) {
		file := filepath.Join(dir, patchName)
		text, err := plan.ReadText(file)
		var rows patchRows
		if err == nil {
			rows, err = parsePatch(text, file)
		}
		if err != nil {
			m.Report(mendFile, "%s: %v", file, err)
		}
		all = append(all, rows...)
	}
	return all
}

// inserted leaves out the entries that only override a row.
func (rows patchRows) inserted(id string) patchRows {
	return slices.DeleteFunc(slices.Clone(rows), func(r patchRow) bool { return r.ID != id || r.Name == "" })
}

func (m *Mount) checkEnabled(rows patchRows, id string) {
	for _, r := range rows {
		if r.ID == id && r.Disabled != nil && r.Disabled != false {
			m.Report("remove its `disabled`", "the row %s is disabled in %s", id, r.file)
		}
	}
}

// refuseUnmarked stops an uninstall that would leave a row whose files are gone.
func refuseUnmarked(text, id string) error {
	rows, err := parsePatch(text, "")
	if err == nil && len(rows.inserted(id)) > 0 {
		return fmt.Errorf("its row %s is not as install wrote it: remove that row by hand first", id)
	}
	return err
}
