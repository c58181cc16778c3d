package pack

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
)

// maxSuspects bounds the compilations spent on a problem that names no file of a layer.
const maxSuspects = 6

// repair finds the most of a stack of layers that loads.
type repair struct {
	layers     []Layer
	language   Language
	prepared   prepared
	lastGood   goodFiles
	rejections []Rejection
}

// place names a file of the stack.
type place struct {
	layer int
	name  string
}

// compileLayers goes on without each file that does not load, and without what
// cannot load for lack of it.
func compileLayers(layers []Layer, language Language, lastGood goodFiles) (*compilation, []Rejection) {
	r := &repair{layers: slices.Clone(layers), language: language, prepared: newPrepared(), lastGood: lastGood}
	for {
		c := compile(r.layers, language, r.prepared)
		found := c.found.sorted()
		if len(found) == 0 {
			return c, r.rejections
		}
		if !r.mendNamed(found) && !r.mendUnnamed(found) {
			empty := compile(nil, language, r.prepared)
			return empty, append(r.rejections, Rejection{Layer: builtinLayer, Problems: found})
		}
	}
}

// mendNamed deals with the files that the problems lie in. Settings wait for a
// later round, since they may only be missing what another file declares.
func (r *repair) mendNamed(found []Problem) bool {
	inRules, inSettings := map[place][]Problem{}, map[place][]Problem{}
	for _, problem := range found {
		if at, named := placeOf(r.layers, problem.File); named && strings.HasPrefix(at.name, rulesDir+"/") {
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

func comparePlaces(a, b place) int { return cmp.Or(a.layer-b.layer, cmp.Compare(a.name, b.name)) }

func placeOf(layers []Layer, file string) (place, bool) {
	for i, layer := range slices.Backward(layers) {
		for name, candidate := range layer.Files {
			if candidate.Path == file {
				return place{i, name}, true
			}
		}
		for name, problem := range layer.unreadable {
			if problem.File == file {
				return place{i, name}, true
			}
		}
	}
	return place{}, false
}

// mend takes the gentlest step that a file has not had yet.
func (r *repair) mend(at place, found []Problem) {
	layer := r.layers[at.layer]
	file, isRead := layer.Files[at.name]
	isSameFile := func(old Rejection) bool { return old.Layer == layer.Name && old.File == at.name }
	earlier := slices.IndexFunc(r.rejections, isSameFile)
	good, hasGood := r.lastGood[layer.Name][at.name]
	onlyOrphans := !slices.ContainsFunc(found, func(p Problem) bool { return !p.orphan })
	// Leaving out the organisation's whole file would loosen more than the slip does.
	maySalvage := isRead && path.Ext(at.name) == ".toml" && (onlyOrphans || layer.IsOrganisation())
	salvaged := salvage(file, found)

	outcome := LeftOut
	switch {
	case earlier < 0 && hasGood && good != file && !onlyOrphans:
		outcome, layer = LastGood, layer.with(at.name, good)
	case maySalvage && salvaged != file:
		outcome, layer = Salvaged, layer.with(at.name, salvaged)
	default:
		layer = layer.without(at.name)
	}
	r.layers[at.layer] = layer
	if earlier < 0 {
		r.rejections = append(r.rejections, Rejection{layer.Name, at.name, outcome, found})
	} else {
		r.rejections[earlier].Outcome = outcome
	}
}

// mendUnnamed deals with problems in built-in files, as when a replacement lacks
// a function that they load. It looks for the one file without which they go.
func (r *repair) mendUnnamed(found []Problem) bool {
	for _, at := range r.suspects(found[0]) {
		trial := slices.Clone(r.layers)
		trial[at.layer] = trial[at.layer].without(at.name)
		if !slices.Contains(compile(trial, r.language, r.prepared).found, found[0]) {
			r.mend(at, found[:1])
			return true
		}
	}
	for i, layer := range slices.Backward(r.layers) {
		if names := layer.likelyCulprits(); len(names) > 0 {
			for _, name := range names {
				r.mend(place{i, name}, found[:1])
			}
			return true
		}
	}
	return false
}

// suspects puts first the files that the troubled one names, then replacements.
func (r *repair) suspects(problem Problem) (suspects []place) {
	builtin := Builtin().Contents()
	likelihood := map[place]int{}
	for i, layer := range r.layers {
		for name, file := range layer.Files {
			original, replaces := builtin[name]
			switch at := (place{i, name}); {
			case !strings.HasPrefix(name, rulesDir+"/") || replaces && original.Text == file.Text:
			case strings.Contains(builtin[problem.File].Text, `"/`+strings.TrimPrefix(name, rulesDir)+`"`):
				likelihood[at] = 3
			case replaces:
				likelihood[at] = 2
			default:
				likelihood[at] = 1
			}
		}
	}
	suspects = slices.SortedFunc(maps.Keys(likelihood), func(a, b place) int {
		return cmp.Or(likelihood[b]-likelihood[a], comparePlaces(b, a))
	})
	return suspects[:min(len(suspects), maxSuspects)]
}

// salvage blanks the lines of a TOML file that have a problem, and the whole
// table where that is a header or a row which cannot stand. Line numbers stay.
func salvage(file File, found []Problem) File {
	lines := strings.Split(file.Text, "\n")
	original := slices.Clone(lines)
	isHeader := func(at int) bool { return strings.HasPrefix(strings.TrimSpace(original[at]), "[") }
	for _, problem := range found {
		first := min(problem.Line, len(lines)) - 1
		// A value that is never closed is noticed some blank lines later.
		for first > 0 && (strings.TrimSpace(original[first]) == "" || problem.orphan && !isHeader(first)) {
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
	return File{file.Path, strings.Join(lines, "\n")}
}
