package pack

// Stack returns the layers that have something to say, lowest first. Without a
// home there is neither a user's layer nor anywhere to record a workspace's trust.
func Stack(builtin bool, home string, workspace func() Layer, dirs []string) (layers []Layer) {
	add := func(layer Layer) {
		if !layer.Empty() {
			layers = append(layers, layer)
		}
	}
	if builtin {
		add(Builtin())
	}
	if home != "" {
		add(ReadLayer("user", home))
		add(workspace())
	}
	for _, dir := range dirs {
		add(ReadRulesDir(dir))
	}
	return layers
}
