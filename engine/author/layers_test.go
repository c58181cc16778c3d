package author

import (
	"path"
	"slices"
	"strings"
	"testing"

	"go.starlark.net/syntax"

	"github.com/focus-guard/focus-guard/engine/internal/pack"
)

// floors lists the folders of rules/ from the ground up. "" stands for the files at its top.
var floors = [][]string{
	{"shell"},
	{"base"},
	{"gate", "environment", "protection", "sentinel", "conduct"},
	{"casefile", "undo"},
	{"discipline"},
	{"orders"},
	{"approval"},
	{"delegation"},
	{"codex"},
	{"pipeline"},
	{"lib", ""},
}

func folderOf(script string) string {
	if folder, _, isInside := strings.Cut(script, "/"); isInside {
		return folder
	}
	return ""
}

func floorOf(script string) int {
	return slices.IndexFunc(floors, func(folders []string) bool { return slices.Contains(folders, folderOf(script)) })
}

// loadedBy returns the files that a file names, in a load or a lazy.
func loadedBy(file pack.File) (scripts []string) {
	for literal := range nodes[*syntax.Literal](parsed(file)) {
		label, _ := literal.Value.(string)
		if target, isLabel := strings.CutPrefix(label, "//"); isLabel && path.Ext(target) == ".star" {
			scripts = append(scripts, target)
		}
	}
	return scripts
}

// Folders of one floor do not load each other either, so no folders can form a cycle.
func TestAFolderLoadsOnlyFromLowerFloors(t *testing.T) {
	for name, file := range builtIn(t).Scripts {
		if floorOf(name) < 0 {
			t.Errorf("%s lies in a folder that has no floor", name)
		}
		for _, target := range loadedBy(file) {
			if folderOf(target) != folderOf(name) && floorOf(target) >= floorOf(name) {
				t.Errorf("%s loads %s; move what it needs down, or ask for it with extensions()", name, target)
			}
		}
	}
}
