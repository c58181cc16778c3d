// Package packaging finds the ways in which a workspace would ship the guard's
// files. They ignore themselves through a .gitignore in their own folder, which
// many packagers do not read. It only reads files, and runs no packager.
package packaging

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/focus-guard/focus-guard/internal/plaintext"
	"github.com/focus-guard/focus-guard/internal/regularfile"
)

// Leak is a packager that would take some of the guard's files.
type Leak struct {
	// Package names what would be built, and Mend how to keep the files out of it.
	Package, Mend string
	Takes         []string
}

// guarded holds a file of each kind that has prompts, paths or copies in it.
var guarded = []string{".focus-guard/AUDIT.log", ".ai/CASE_FILE.md", ".ai/backup/FILE.bak"}

// workspace is a folder's path.
type workspace string

// packager says which files a package of the workspace would take. It gives a
// nil takes where the workspace builds no such package.
type packager func(workspace) (name, mend string, takes func(file string) bool)

// Leaks looks at the root of a workspace.
func Leaks(dir string) (leaks []Leak) {
	for _, examine := range []packager{
		dockerContext, pythonSdist, npmPackage, vscodeExtension,
		ignoring("a Helm chart", ".helmignore", "Chart.yaml"),
		ignoring("a Vercel deployment", ".vercelignore", "vercel.json", ".vercel/project.json"),
		googleCloudUpload,
	} {
		name, mend, takes := examine(workspace(dir))
		if takes == nil {
			continue
		}
		taken := slices.DeleteFunc(slices.Clone(guarded), func(file string) bool { return !takes(file) })
		if len(taken) > 0 {
			leaks = append(leaks, Leak{name, mend, taken})
		}
	}
	return leaks
}

// read returns "" for a file that cannot be read.
func (w workspace) read(name string) string {
	data, _ := regularfile.Read(filepath.Join(string(w), name), 1<<20)
	text, _ := plaintext.Decode(data)
	return strings.ReplaceAll(text, "\r\n", "\n")
}

func (w workspace) lines(name string) []string { return strings.Split(w.read(name), "\n") }

// find returns the names that fit any of the patterns.
func (w workspace) find(patterns ...string) (names []string) {
	for _, pattern := range patterns {
		found, _ := doublestar.Glob(os.DirFS(string(w)), pattern, doublestar.WithFilesOnly())
		names = append(names, found...)
	}
	return names
}

func (w workspace) has(patterns ...string) bool { return len(w.find(patterns...)) > 0 }

func addTo(ignoreFile string) string {
	return fmt.Sprintf("add the lines .ai and .focus-guard/AUDIT.log* to %s", ignoreFile)
}

// ignoring describes a packager that takes all but what one file, written like a .gitignore, names.
func ignoring(name, ignoreFile string, marks ...string) packager {
	return func(w workspace) (string, string, func(string) bool) {
		if !w.has(marks...) {
			return "", "", nil
		}
		return name, addTo(ignoreFile), func(file string) bool { return !matchesAsGit(w.lines(ignoreFile), file) }
	}
}

func googleCloudUpload(w workspace) (string, string, func(string) bool) {
	if !w.has(".gcloudignore") {
		return "", "", nil
	}
	var patterns []string
	for _, line := range w.lines(".gcloudignore") {
		if included, includes := strings.CutPrefix(line, "#!include:"); includes {
			patterns = append(patterns, w.lines(strings.TrimSpace(included))...)
		}
		patterns = append(patterns, line)
	}
	takes := func(file string) bool { return !matchesAsGit(patterns, file) }
	return "an upload by gcloud", addTo(".gcloudignore"), takes
}
