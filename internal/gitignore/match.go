package gitignore

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/focus-guard/focus-guard/internal/git"
	"github.com/focus-guard/focus-guard/internal/regularfile"
)

const largestFile = 1 << 20

// Rules are the ignore patterns in force in one folder. They are read here, and
// not by git, because a hook has no time to start a program for every call.
type Rules struct {
	outer *Rules
	// folder is where the patterns stand, from the root: "" or with a final slash.
	folder   string
	patterns []pattern
}

type pattern struct {
	glob string
	// prefix and suffix are the glob's literal ends, which rule out most names.
	prefix, suffix                 string
	negated, foldersOnly, anchored bool
}

// ForRoot returns the rules that hold before any .gitignore: the user's own
// list and the repository's.
func ForRoot(root, userHome string) *Rules {
	var rules *Rules
	_, gitDir := git.Dirs(root)
	rules = rules.with("", excludesFile(gitDir, userHome))
	if gitDir != "" {
		rules = rules.with("", filepath.Join(gitDir, "info", "exclude"))
	}
	return rules
}

// Enter adds the .gitignore of a folder, named from root with slashes, or "".
func (r *Rules) Enter(root, folder string) *Rules {
	if folder != "" {
		folder += "/"
	}
	return r.with(folder, filepath.Join(root, folder, ".gitignore"))
}

func (r *Rules) with(folder, file string) *Rules {
	data, err := regularfile.Read(file, largestFile)
	if err != nil {
		return r
	}
	added := &Rules{outer: r, folder: folder}
	for line := range strings.Lines(strings.TrimPrefix(string(data), "\uFEFF")) {
		if parsed, ok := parse(strings.TrimRight(line, "\r\n")); ok {
			added.patterns = append(added.patterns, parsed)
		}
	}
	return added
}

func parse(line string) (p pattern, ok bool) {
	for strings.HasSuffix(line, " ") && !strings.HasSuffix(line, `\ `) {
		line = line[:len(line)-1]
	}
	if line == "" || line[0] == '#' {
		return p, false
	}
	line, p.negated = strings.CutPrefix(line, "!")
	line, p.foldersOnly = strings.CutSuffix(line, "/")
	p.anchored = strings.Contains(line, "/")
	line = strings.TrimPrefix(line, "/")
	if strings.HasSuffix(line, "/**") {
		line += "/*" // To git, a/** is what a holds and not a itself.
	}
	p.glob = strings.NewReplacer(
		`\\`, `\\`, `\{`, `\{`, `\}`, `\}`, "{", `\{`, "}", `\}`,
		"[:digit:]", "0-9", "[:alpha:]", "a-zA-Z", "[:alnum:]", "a-zA-Z0-9", "[:upper:]", "A-Z", "[:lower:]", "a-z",
	).Replace(line)
	const special = `*?[]\/`
	p.prefix, p.suffix = line, line[strings.LastIndexAny(line, special)+1:]
	if at := strings.IndexAny(line, special); at >= 0 {
		p.prefix = line[:at]
	}
	return p, line != ""
}

// Match reports whether the rules of its folder ignore a path, named from the
// root with slashes. It does not look at the folders above.
func (r *Rules) Match(path string, isFolder bool) bool {
	base := path[strings.LastIndexByte(path, '/')+1:]
	for ; r != nil; r = r.outer {
		for i := len(r.patterns) - 1; i >= 0; i-- {
			p, name := &r.patterns[i], base
			if p.anchored {
				name = path[len(r.folder):]
			}
			if (isFolder || !p.foldersOnly) && strings.HasSuffix(name, p.suffix) && strings.HasPrefix(name, p.prefix) &&
				doublestar.MatchUnvalidated(p.glob, name) {
				return !p.negated
			}
		}
	}
	return false
}

// Tree answers for many paths below one root, and reads each ignore file once.
type Tree struct {
	root string
	// folders holds the rules inside each folder.
	folders map[string]folderRules
}

type folderRules struct {
	rules   *Rules
	ignored bool
}

// NewTree reads the rules of root itself.
func NewTree(root, userHome string) *Tree {
	return &Tree{root, map[string]folderRules{"": {rules: ForRoot(root, userHome).Enter(root, "")}}}
}

// Ignores reports whether git would ignore a path below the root, or a folder above it.
func (t *Tree) Ignores(path string, isFolder bool) bool {
	folder := path[:max(0, strings.LastIndexByte(path, '/'))]
	inside, known := t.folders[folder]
	if !known {
		if inside.ignored = t.Ignores(folder, true); !inside.ignored {
			inside.rules = t.folders[folder[:max(0, strings.LastIndexByte(folder, '/'))]].rules.Enter(t.root, folder)
		}
		t.folders[folder] = inside
	}
	return inside.ignored || inside.rules.Match(path, isFolder)
}

// excludesFile finds core.excludesFile. It follows no include.
func excludesFile(gitDir, userHome string) string {
	configs := os.Getenv("XDG_CONFIG_HOME")
	if configs == "" {
		configs = filepath.Join(userHome, ".config")
	}
	files := []string{filepath.Join(configs, "git", "config"), filepath.Join(userHome, ".gitconfig")}
	if gitDir != "" {
		files = append(files, filepath.Join(gitDir, "config"))
	}
	for _, file := range slices.Backward(files) {
		data, _ := regularfile.Read(file, largestFile)
		for line := range strings.Lines(string(data)) {
			if key, value, _ := strings.Cut(line, "="); strings.EqualFold(strings.TrimSpace(key), "excludesfile") {
				value = strings.Trim(strings.TrimSpace(value), `"`)
				if rest, inHome := strings.CutPrefix(value, "~/"); inHome {
					return filepath.Join(userHome, rest)
				}
				return value
			}
		}
	}
	return filepath.Join(configs, "git", "ignore")
}
