package flow

import (
	"path"
	"strings"
)

// Scope is the state of one shell: its directory, variables and functions.
type Scope struct {
	Cwd string
	// Args holds $0, $1 and so on, or is nil if they are unknown.
	Args []string

	outer     *Scope
	variables map[string][]string
	functions map[string]any
	visited   []string
}

// Fork returns a scope whose changes s does not see.
func (s *Scope) Fork() *Scope { return &Scope{Cwd: s.Cwd, Args: s.Args, outer: s} }

// Set gives a variable one value, or an array's several.
func (s *Scope) Set(name string, values ...string) {
	if s.variables == nil {
		s.variables = map[string][]string{}
	}
	s.variables[name] = values
}

// Get returns the values of a variable that the text has assigned.
func (s *Scope) Get(name string) ([]string, bool) {
	for ; s != nil; s = s.outer {
		if values, ok := s.variables[name]; ok {
			return values, true
		}
	}
	return nil, false
}

// Variables returns the latest value of each variable that the text has assigned.
func (s *Scope) Variables() map[string]string {
	all := map[string]string{}
	for ; s != nil; s = s.outer {
		for name, values := range s.variables {
			if _, hidden := all[name]; !hidden {
				all[name] = strings.Join(values, " ")
			}
		}
	}
	return all
}

// Define records a function or an alias.
func (s *Scope) Define(name string, definition any) {
	if s.functions == nil {
		s.functions = map[string]any{}
	}
	s.functions[name] = definition
}

// Definition returns what Define recorded, or nil.
func (s *Scope) Definition(name string) any {
	for ; s != nil; s = s.outer {
		if definition, ok := s.functions[name]; ok {
			return definition
		}
	}
	return nil
}

// Chdir moves to dir, which may be relative.
func (s *Scope) Chdir(dir string) {
	s.visited = append(s.visited, s.Cwd)
	s.Cwd = Join(s.Cwd, dir)
}

// Back returns to the directory before the latest Chdir.
func (s *Scope) Back() {
	if n := len(s.visited); n > 0 {
		s.Cwd, s.visited = s.visited[n-1], s.visited[:n-1]
	} else {
		s.Cwd = Unknown
	}
}

// longestPath is more than any system lets a directory's name be.
const longestPath = 32 << 10

// Join resolves name against dir by its spelling alone, with forward slashes.
func Join(dir, name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	if len(dir)+len(name) > longestPath {
		return Unknown
	}
	switch {
	case hasDrive(name):
		return strings.ToUpper(name[:2]) + path.Clean("/"+name[2:])
	case strings.HasPrefix(name, "/"):
		return path.Clean(name)
	case strings.HasPrefix(name, "${"):
		first, rest, _ := strings.Cut(name, "/")
		return strings.TrimSuffix(first+path.Clean("/"+rest), "/")
	case hasDrive(dir), strings.HasPrefix(dir, "${"):
		return Join("", dir+"/"+name)
	}
	return path.Join(dir, name)
}

func hasDrive(name string) bool {
	return len(name) >= 2 && name[1] == ':' && 'a' <= name[0]|0x20 && name[0]|0x20 <= 'z' &&
		(len(name) == 2 || name[2] == '/' || name[2] == '\\')
}
