package packaging

import (
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/bmatcuk/doublestar/v4"
)

const sdist = "a Python sdist"

type hatchSelection struct {
	Include, Exclude, Packages []string
	OnlyInclude                []string `toml:"only-include"`
	IgnoreVCS                  bool     `toml:"ignore-vcs"`
}

type pyproject struct {
	BuildSystem struct {
		Backend string `toml:"build-backend"`
	} `toml:"build-system"`
	Tool struct {
		Hatch struct {
			Build struct {
				hatchSelection
				Targets struct{ Sdist hatchSelection }
			}
		}
	}
}

// pythonSdist knows the two back ends that walk the folder. The others take
// only the packages, or what git tracks.
func pythonSdist(w workspace) (string, string, func(string) bool) {
	var project pyproject
	toml.Decode(w.read("pyproject.toml"), &project)
	switch backend := project.BuildSystem.Backend; {
	case strings.HasPrefix(backend, "hatchling"):
		build := project.Tool.Hatch.Build
		return sdist, addTo("the .gitignore at the root"), hatchTakes(w, build.hatchSelection, build.Targets.Sdist)
	case backend == "" || strings.HasPrefix(backend, "setuptools"):
		return sdist, "end MANIFEST.in with the lines `prune .ai` and `prune .focus-guard`", func(file string) bool {
			return manifestTakes(w.lines("MANIFEST.in"), file)
		}
	}
	return "", "", nil
}

// hatchTakes reads the .gitignore at the root and no other, as Hatchling does.
func hatchTakes(w workspace, general, target hatchSelection) func(string) bool {
	chosen := func(ofTarget, ofAll []string) []string {
		if ofTarget != nil {
			return ofTarget
		}
		return ofAll
	}
	excluded := chosen(target.Exclude, general.Exclude)
	if !general.IgnoreVCS && !target.IgnoreVCS {
		excluded = append(w.lines(".gitignore"), excluded...)
	}
	included := slices.Concat(chosen(target.Include, general.Include),
		chosen(target.OnlyInclude, general.OnlyInclude), chosen(target.Packages, general.Packages))
	includesAll := len(included) == 0 || slices.Contains(included, ".")
	return func(file string) bool {
		return !matchesAsGit(excluded, file) && (includesAll || matchesAsGit(included, file))
	}
}

// manifestTakes plays the commands of a MANIFEST.in, of which the last that fits wins.
func manifestTakes(lines []string, file string) (taken bool) {
	for _, line := range lines {
		words := strings.Fields(line)
		if len(words) < 2 {
			continue
		}
		command, before, after, patterns := words[0], "", "", words[1:]
		switch command {
		case "include", "exclude":
		case "global-include", "global-exclude":
			before = "**/"
		case "recursive-include", "recursive-exclude":
			before, patterns = words[1]+"/**/", words[2:]
		case "graft", "prune":
			after = "/**"
		default:
			continue
		}
		for _, pattern := range patterns {
			whole := strings.TrimPrefix(before+strings.TrimSuffix(pattern, "/")+after, "./")
			if doublestar.MatchUnvalidated(whole, file) {
				taken = command == "graft" || strings.HasSuffix(command, "include")
			}
		}
	}
	return taken
}
