package packaging

import (
	"regexp"
	"slices"
	"strings"

	"github.com/moby/patternmatcher/ignorefile"
)

// rootContext finds a Compose service that is built from the workspace's root.
const rootContext = `(?m)^\s*(build|context):\s*["']?\./?["']?\s*(#.*)?$`

func composeBuildsRoot(w workspace) bool {
	buildsRoot := func(file string) bool { return regexp.MustCompile(rootContext).MatchString(w.read(file)) }
	return slices.ContainsFunc(w.find("{docker-,}compose*.{yml,yaml}"), buildsRoot)
}

// dockerContext warns whatever the Dockerfile copies, since the whole context goes to the builder.
func dockerContext(w workspace) (string, string, func(string) bool) {
	var ignoreFiles []string
	names := w.find("{Dockerfile,Containerfile,dockerfile}")
	variants := w.find("{Dockerfile,Containerfile}.*", "*.{Dockerfile,dockerfile}")
	for _, recipe := range append(names, variants...) {
		own := w.find(recipe + ".dockerignore")
		if strings.HasPrefix(recipe, "Containerfile") {
			own = append(own, w.find(".containerignore")...)
		}
		if !strings.HasSuffix(recipe, ".dockerignore") {
			ignoreFiles = append(ignoreFiles, append(own, ".dockerignore")[0])
		}
	}
	if len(ignoreFiles) == 0 && (w.has(".dockerignore") || composeBuildsRoot(w)) {
		ignoreFiles = []string{".dockerignore"}
	}
	if len(ignoreFiles) == 0 {
		return "", "", nil
	}
	ignoreFiles = slices.Compact(slices.Sorted(slices.Values(ignoreFiles)))
	return "a Docker build context", addTo(strings.Join(ignoreFiles, " and ")), func(file string) bool {
		return slices.ContainsFunc(ignoreFiles, func(name string) bool {
			patterns, _ := ignorefile.ReadAll(strings.NewReader(w.read(name)))
			return !matchesAsDocker(patterns, file)
		})
	}
}
