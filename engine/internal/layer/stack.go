package layer

import (
	"os"
	"slices"
)

// EventScript is the rule file with which every event begins.
const EventScript = "event.star"

// The names of the layers.
const (
	BuiltinName      = "built-in"
	UserName         = "user"
	workspaceName    = "workspace"
	OrganisationName = "organisation"
)

// Places says where the layers are.
type Places struct {
	NoBuiltin bool
	// Without a Home there is neither a user's layer nor anywhere to record a workspace's trust.
	Home  string
	Rules []string
	// Organisation is "" for the system's own folder.
	Organisation string
	// Memo may be nil.
	Memo *Memo
}

// OrganisationDir returns the folder of the organisation's layer.
func (p Places) OrganisationDir() string {
	if p.Organisation != "" {
		return p.Organisation
	}
	return systemOrganisationDir()
}

// Stack returns the layers that have something to say, lowest first. The
// organisation's rests on the built-in one, which no flag then leaves out.
func Stack(places Places, workspace func() Layer) (layers []Layer) {
	add := func(layer Layer) {
		if !layer.Empty() {
			layers = append(layers, layer)
		}
	}
	organisation := readOrganisation(places.Memo, places.OrganisationDir())
	if !places.NoBuiltin || !organisation.Empty() {
		add(Builtin())
	}
	if places.Home != "" {
		add(places.Memo.readLayer(UserName, places.Home))
		add(workspace())
	}
	for _, dir := range places.Rules {
		add(places.Memo.readRulesDir(dir))
	}
	add(organisation)
	return layers
}

// FoundationOf returns the place of the layer that the others build on: the
// built-in one or, where that is left out, the first whole pack.
func FoundationOf(layers []Layer) int {
	isWhole := func(layer Layer) bool {
		_, describesEvents := layer.Files[RulesDir+"/"+EventScript]
		return layer.IsBuiltin() || describesEvents
	}
	return max(0, slices.IndexFunc(layers, isWhole))
}

// readOrganisation costs a machine that has no such layer one look.
func readOrganisation(memo *Memo, dir string) Layer {
	layer := Layer{Files: map[string]File{}}
	if _, err := os.Lstat(dir); !isAbsent(err) {
		layer = memo.readLayer(OrganisationName, dir)
		// A link to a share that is not mounted must not pass for no policy.
		if _, err := os.Stat(dir + "/."); isAbsent(err) {
			layer.fail(ConfigFile, dir, err)
		}
	}
	layer.organisation = true
	return layer
}
