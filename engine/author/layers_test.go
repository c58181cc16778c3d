package author

import (
	"slices"
	"strings"
	"testing"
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

// Folders of one floor do not load each other either, so no folders can form a cycle.
func TestAFolderLoadsOnlyFromLowerFloors(t *testing.T) {
	for name, file := range builtIn(t).Scripts {
		if floorOf(name) < 0 {
			t.Errorf("%s lies in a folder that has no floor", name)
		}
		for _, target := range loadedBy(parsed(file)) {
			if folderOf(target) != folderOf(name) && floorOf(target) >= floorOf(name) {
				t.Errorf("%s loads %s; move what it needs down, or ask for it with extensions()", name, target)
			}
		}
	}
}
