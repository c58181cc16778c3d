package packaging

import (
	"encoding/json"
	"slices"
	"strings"
)

type packageJSON struct {
	Name    string
	Files   []string
	Engines struct{ VSCode string }
}

func (w workspace) packageJSON() (manifest packageJSON) {
	json.Unmarshal([]byte(w.read("package.json")), &manifest)
	return manifest
}

// npmPackage takes little: npm heeds the .gitignore of each folder, unless an
// .npmignore lies beside it or "files" names the very file.
func npmPackage(w workspace) (string, string, func(string) bool) {
	manifest := w.packageJSON()
	if manifest.Name == "" {
		return "", "", nil
	}
	mend := "take them out of \"files\" in package.json, and keep no .npmignore in .ai or .focus-guard"
	return "an npm package", mend, func(file string) bool {
		folder, inFolder, _ := strings.Cut(file, "/")
		switch {
		case slices.Contains(manifest.Files, file):
			return true
		case !w.has(folder+"/.npmignore") || matchesAsGit(w.lines(folder+"/.npmignore"), inFolder):
			return false
		case manifest.Files != nil:
			return matchesAsGit(manifest.Files, file)
		}
		return !matchesAsGit(w.lines(append(w.find(".npmignore"), ".gitignore")[0]), file)
	}
}

func vscodeExtension(w workspace) (string, string, func(string) bool) {
	manifest := w.packageJSON()
	if manifest.Engines.VSCode == "" {
		return "", "", nil
	}
	return "a VS Code extension", addTo(".vscodeignore"), func(file string) bool {
		if manifest.Files != nil {
			return matchesAsGit(manifest.Files, file)
		}
		return !matchesAsGit(w.lines(".vscodeignore"), file)
	}
}
