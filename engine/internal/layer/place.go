package layer

import "slices"

// Place names a file of the stack.
type Place struct {
	Layer int
	Name  string
}

// PlaceOf finds the file that its author knows by that path.
func PlaceOf(layers []Layer, file string) (Place, bool) {
	for i, layer := range slices.Backward(layers) {
		for name, candidate := range layer.Files {
			if candidate.Path == file {
				return Place{i, name}, true
			}
		}
		for name, problem := range layer.Unreadable {
			if problem.File == file {
				return Place{i, name}, true
			}
		}
	}
	return Place{}, false
}
