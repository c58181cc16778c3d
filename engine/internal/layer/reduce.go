package layer

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// mayReduce spares the foundation, without which nothing would decide, and
// the organisation's, whose gates fail closed as the built-in ones do.
func mayReduce(layers []Layer, at int) bool {
	return at != FoundationOf(layers) && !layers[at].IsOrganisation() && layers[at].HasRules()
}

// CanReduce reports whether Reduce has anything to leave out.
func CanReduce(layers []Layer) bool {
	for at := range layers {
		if mayReduce(layers, at) {
			return true
		}
	}
	return false
}

// Reduce answers a failure at run time by leaving out the first of the running
// files, given by their paths, that is a person's. Where none is, it leaves out
// the likeliest files of the highest layer. It returns their paths too.
func Reduce(layers []Layer, running []string) (rest []Layer, leftOut []string) {
	leaveOut := func(at int, names ...string) ([]Layer, []string) {
		rest = slices.Clone(layers)
		for _, name := range names {
			leftOut = append(leftOut, layers[at].Files[name].Path)
			rest[at] = rest[at].Without(name)
		}
		return rest, leftOut
	}
	for _, file := range running {
		if at, found := PlaceOf(layers, file); found && mayReduce(layers, at.Layer) {
			return leaveOut(at.Layer, at.Name)
		}
	}
	for at := range slices.Backward(layers) {
		if mayReduce(layers, at) {
			return leaveOut(at, layers[at].LikelyCulprits()...)
		}
	}
	return layers, nil
}

// LikelyCulprits returns the kind of rule file most apt to break other files:
// replacements, then other scripts, then tables, and signatures only last.
func (l Layer) LikelyCulprits() []string {
	builtin := Builtin().Contents()
	var kinds [4][]string
	for _, name := range slices.Sorted(maps.Keys(l.Files)) {
		_, replaces := builtin[name]
		switch isScript := path.Ext(name) == ".star"; {
		case !strings.HasPrefix(name, RulesDir+"/"):
		case isScript && replaces:
			kinds[0] = append(kinds[0], name)
		case isScript:
			kinds[1] = append(kinds[1], name)
		case !strings.Contains(l.Files[name].Text, "[signature"):
			kinds[2] = append(kinds[2], name)
		default:
			kinds[3] = append(kinds[3], name)
		}
	}
	for _, names := range kinds {
		if len(names) > 0 {
			return names
		}
	}
	return nil
}
