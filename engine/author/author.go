// Package author is what the commands for rule authors do: it lists, checks,
// tests, exports and trusts the layers that an engine decides by.
package author

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/focus-guard/focus-guard/engine"
	"github.com/focus-guard/focus-guard/engine/internal/layer"
	"github.com/focus-guard/focus-guard/engine/internal/pack"
	"github.com/focus-guard/focus-guard/engine/internal/script"
	"github.com/focus-guard/focus-guard/internal/regularfile"
)

// Rules is the layers in force in one workspace.
type Rules struct {
	options   engine.Options
	workspace string
	layers    []layer.Layer
	diff      string
	pack      *pack.Pack
}

// Open reads the layers that an engine with these options uses in cwd.
func Open(options engine.Options, cwd string) (*Rules, error) {
	for _, dir := range options.Rules {
		if _, err := os.ReadDir(dir); err != nil {
			return nil, err
		}
		if layer.ReadRulesDir(dir).Empty() {
			return nil, fmt.Errorf("%s holds no .star or .toml file", dir)
		}
	}
	options.Home = engine.New(options).Home()
	r := &Rules{options: options, workspace: engine.Workspace(cwd)}
	r.layers = r.stack(func() layer.Layer { return layer.Trusted(options.Home, r.workspace) })
	return r, nil
}

// stack returns the layers with a given version of the workspace's among them.
func (r *Rules) stack(workspace func() layer.Layer) []layer.Layer {
	return layer.Stack(r.places(), workspace)
}

func (r *Rules) places() layer.Places {
	o := r.options
	return layer.Places{NoBuiltin: o.NoBuiltin, Home: o.Home, Rules: o.Rules, Organisation: o.Organisation}
}

func (r *Rules) workspaceIsHome() bool {
	return regularfile.Same(layer.WorkspaceDir(r.workspace), r.options.Home)
}

// Untrusted returns the folder of the workspace's layer if what it holds is not
// the version in force, and else "".
func (r *Rules) Untrusted() string {
	if r.options.Home == "" || r.workspaceIsHome() {
		return ""
	}
	now, trusted := layer.ReadWorkspace(r.workspace), layer.Trusted(r.options.Home, r.workspace)
	if now.Digest() == trusted.Digest() || now.Empty() && trusted.Inherited {
		return ""
	}
	return layer.WorkspaceDir(r.workspace)
}

// inspect refuses layers that do not load: a list of other rules than those
// asked about would mislead.
func inspect(layers []layer.Layer) (*pack.Inspection, error) {
	inspection := pack.Inspect(layers, script.Language{})
	return inspection, errors.Join(asErrors(inspection.Problems)...)
}

func asErrors(problems []layer.Problem) (errs []error) {
	for _, problem := range problems {
		errs = append(errs, problem)
	}
	return errs
}

// Trust puts the workspace's layer in force as it now is, unless it does not
// load. It returns each file's name, marked as new, changed, unchanged or removed.
func (r *Rules) Trust() (changes [][2]string, err error) {
	switch {
	case r.options.Home == "":
		return nil, errors.New("there is no home folder to record the trust in; set HOME or pass --home")
	case r.workspaceIsHome():
		return nil, fmt.Errorf("%s is your own layer, which needs no trust", r.options.Home)
	}
	now, before := layer.ReadWorkspace(r.workspace), layer.Trusted(r.options.Home, r.workspace)
	if now.Empty() && (before.Empty() || before.Inherited) {
		return nil, fmt.Errorf("%s has no config.toml, rules or profiles to trust", layer.WorkspaceDir(r.workspace))
	}
	if _, err := inspect(r.stack(func() layer.Layer { return now })); err != nil {
		return nil, fmt.Errorf("nothing was trusted, because the rules do not load:\n%w", err)
	}
	r.diff = ""
	both := maps.Clone(before.Files)
	maps.Copy(both, now.Files)
	for _, name := range slices.Sorted(maps.Keys(both)) {
		r.diff += unifiedDiff(name, before.Files[name], now.Files[name])
		changes = append(changes, [2]string{change(before.Files[name], now.Files[name]), name})
	}
	return changes, layer.Trust(r.options.Home, r.workspace, now)
}

// Diff returns what the last Trust put in force, as a unified diff.
func (r *Rules) Diff() string { return r.diff }

// unifiedDiff shows no change of line ends, which changes no rule.
func unifiedDiff(name string, before, now layer.File) string {
	lines := func(file layer.File) []byte { return []byte(strings.ReplaceAll(file.Text, "\r\n", "\n")) }
	return string(diff.Diff("trusted/"+name, lines(before), "now/"+name, lines(now)))
}

func change(before, now layer.File) string {
	switch {
	case before.Path == "":
		return "new"
	case now.Path == "":
		return "removed"
	case before.Text != now.Text:
		return "changed"
	}
	return "unchanged"
}

// Revoke takes the workspace's layer out of force.
func (r *Rules) Revoke() error {
	if r.options.Home == "" {
		return nil
	}
	return layer.Trust(r.options.Home, r.workspace, layer.Layer{})
}

// Export writes the built-in layer into dir. It returns how many files it wrote,
// and those that it left alone because they differ.
func Export(dir string) (written int, kept []string, err error) {
	return writeLayer(layer.Builtin(), dir)
}

func writeLayer(own layer.Layer, dir string) (written int, kept []string, err error) {
	if err := os.MkdirAll(filepath.Join(dir, "rules"), 0o777); err != nil {
		return 0, nil, err
	}
	files := own.Contents()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path := filepath.Join(dir, name)
		err := create(path, files[name].Text)
		if err == nil {
			written++
		} else if !errors.Is(err, fs.ErrExist) {
			return written, kept, err
		} else if there, _ := os.ReadFile(path); string(there) != files[name].Text {
			kept = append(kept, path)
		}
	}
	return written, kept, nil
}

// create never replaces a file, and leaves no half of one to pass for an edit.
func create(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	if err = errors.Join(err, file.Close()); err != nil {
		os.Remove(path)
	}
	return err
}

// Warnings returns what the rules in force find unwise, though not faulty, in
// the settings. It is empty if they declare no command "warnings".
func (r *Rules) Warnings() (warnings []string) {
	if err := engine.New(r.options).Call(engine.Caller{Cwd: r.workspace}, "warnings", nil, &warnings); err != nil {
		return nil // a fault of the rules is for Check to report
	}
	return warnings
}
