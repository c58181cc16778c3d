package pack

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/focus-guard/focus-guard/engine/internal/layer"
)

// maxSuspects bounds the compilations spent on a problem that names no file of a layer.
const maxSuspects = 6

// repair finds the most of a stack of layers that loads.
type repair struct {
	layers     []layer.Layer
	language   Language
	prepared   prepared
	lastGood   goodFiles
	rejections []Rejection
}

// compileLayers goes on without each file that does not load, and without what
// cannot load for lack of it.
func compileLayers(layers []layer.Layer, language Language, lastGood goodFiles) (*compilation, []Rejection) {
	r := &repair{layers: slices.Clone(layers), language: language, prepared: newPrepared(), lastGood: lastGood}
	for {
		c := compile(r.layers, language, r.prepared)
		found := c.found.sorted()
		if len(found) == 0 {
			return c, r.rejections
		}
		if !r.mendNamed(found) && !r.mendUnnamed(found) {
			empty := compile(nil, language, r.prepared)
			return empty, append(r.rejections, Rejection{Layer: layer.BuiltinName, Problems: found})
		}
	}
}

// mendNamed deals with the files that the problems lie in. Settings wait for a
// later round, since they may only be missing what another file declares.
func (r *repair) mendNamed(found []layer.Problem) bool {
	inRules, inSettings := map[layer.Place][]layer.Problem{}, map[layer.Place][]layer.Problem{}
	for _, problem := range found {
		if at, named := layer.PlaceOf(r.layers, problem.File); named && strings.HasPrefix(at.Name, layer.RulesDir+"/") {
			inRules[at] = append(inRules[at], problem)
		} else if named {
			inSettings[at] = append(inSettings[at], problem)
		}
	}
	blamed := inRules
	if len(blamed) == 0 {
		blamed = inSettings
	}
	for _, at := range slices.SortedFunc(maps.Keys(blamed), comparePlaces) {
		r.mend(at, blamed[at])
	}
	return len(blamed) > 0
}

func comparePlaces(a, b layer.Place) int { return cmp.Or(a.Layer-b.Layer, cmp.Compare(a.Name, b.Name)) }

// mend takes the gentlest step that a file has not had yet.
func (r *repair) mend(at layer.Place, found []layer.Problem) {
	l := r.layers[at.Layer]
	file, isRead := l.Files[at.Name]
	isSameFile := func(old Rejection) bool { return old.Layer == l.Name && old.File == at.Name }
	earlier := slices.IndexFunc(r.rejections, isSameFile)
	good, hasGood := r.lastGood[l.Name][at.Name]
	onlyOrphans := !slices.ContainsFunc(found, func(p layer.Problem) bool { return !p.Orphan })
	// Leaving out the organisation's whole file would loosen more than the slip does.
	maySalvage := isRead && path.Ext(at.Name) == ".toml" && (onlyOrphans || l.IsOrganisation())
	salvaged := salvage(file, found)

	outcome := LeftOut
	switch {
	case earlier < 0 && hasGood && good != file && !onlyOrphans:
		outcome, l = LastGood, l.With(at.Name, good)
	case maySalvage && salvaged != file:
		outcome, l = Salvaged, l.With(at.Name, salvaged)
	default:
		l = l.Without(at.Name)
	}
	r.layers[at.Layer] = l
	if earlier < 0 {
		r.rejections = append(r.rejections, Rejection{l.Name, at.Name, outcome, found})
	} else {
		r.rejections[earlier].Outcome = outcome
	}
}

// mendUnnamed deals with problems in built-in files, as when a replacement lacks
// a function that they load. It looks for the one file without which they go.
func (r *repair) mendUnnamed(found []layer.Problem) bool {
	for _, at := range r.suspects(found[0]) {
		trial := slices.Clone(r.layers)
		trial[at.Layer] = trial[at.Layer].Without(at.Name)
		if !slices.Contains(compile(trial, r.language, r.prepared).found, found[0]) {
			r.mend(at, found[:1])
			return true
		}
	}
	for i, l := range slices.Backward(r.layers) {
		if names := l.LikelyCulprits(); len(names) > 0 {
			for _, name := range names {
				r.mend(layer.Place{Layer: i, Name: name}, found[:1])
			}
			return true
		}
	}
	return false
}

// suspects puts first the files that the troubled one names, then replacements.
func (r *repair) suspects(problem layer.Problem) (suspects []layer.Place) {
	builtin := layer.Builtin().Contents()
	likelihood := map[layer.Place]int{}
	for i, l := range r.layers {
		for name, file := range l.Files {
			original, replaces := builtin[name]
			switch at := (layer.Place{Layer: i, Name: name}); {
			case !strings.HasPrefix(name, layer.RulesDir+"/") || replaces && original.Text == file.Text:
			case strings.Contains(builtin[problem.File].Text, `"/`+strings.TrimPrefix(name, layer.RulesDir)+`"`):
				likelihood[at] = 3
			case replaces:
				likelihood[at] = 2
			default:
				likelihood[at] = 1
			}
		}
	}
	suspects = slices.SortedFunc(maps.Keys(likelihood), func(a, b layer.Place) int {
		return cmp.Or(likelihood[b]-likelihood[a], comparePlaces(b, a))
	})
	return suspects[:min(len(suspects), maxSuspects)]
}

// salvage blanks the lines of a TOML file that have a problem, and the whole
// table where that is a header or a row which cannot stand. Line numbers stay.
func salvage(file layer.File, found []layer.Problem) layer.File {
	lines := strings.Split(file.Text, "\n")
	original := slices.Clone(lines)
	isHeader := func(at int) bool { return strings.HasPrefix(strings.TrimSpace(original[at]), "[") }
	for _, problem := range found {
		first := min(problem.Line, len(lines)) - 1
		// A value that is never closed is noticed some blank lines later.
		for first > 0 && (strings.TrimSpace(original[first]) == "" || problem.Orphan && !isHeader(first)) {
			first--
		}
		if first < 0 {
			continue
		}
		end := first + 1
		for isHeader(first) && end < len(lines) && !isHeader(end) {
			end++
		}
		clear(lines[first:end])
	}
	return layer.File{Path: file.Path, Text: strings.Join(lines, "\n")}
}
