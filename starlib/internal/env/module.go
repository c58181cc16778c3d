// Package env is the Starlark module "env": what rules may learn about the
// machine. None of it starts a program.
//
//	os
//	    "linux", "darwin", "windows" or another of Go's names.
//	get(name)
//	    An environment variable, or "".
//	names()
//	    The names of all variables, in order. There are none in a replay or under eval.
//	which(name)
//	    The path of the program on PATH, or None.
//	ignores_case(dir)
//	    Whether the file system of an existing folder ignores letter case.
//	code_page()
//	    The ANSI code page on Windows, else 0.
package env

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"github.com/focus-guard/focus-guard/starlib"
)

// Module returns the module.
func Module() *starlarkstruct.Module {
	module := starlib.NewModule("env", map[string]starlib.Func{
		"get":          starlib.InWorld(starlib.Takes1(get, "name")),
		"names":        starlib.InWorld(names),
		"which":        starlib.InWorld(starlib.Takes1(which, "name")),
		"ignores_case": starlib.InWorld(starlib.Takes1(ignoresCase, "dir")),
		"code_page": starlib.InWorld(func(_ *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
			return starlark.MakeInt(codePage()), unpack()
		}),
	})
	module.Members["os"] = starlark.String(runtime.GOOS)
	return module
}

func get(w *starlib.World, name string) (starlark.Value, error) {
	return starlark.String(w.Getenv(name)), nil
}

func names(w *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
	var found []string
	for _, variable := range w.Environ() {
		if name, _, _ := strings.Cut(variable, "="); name != "" {
			found = append(found, name)
		}
	}
	slices.Sort(found)
	return starlib.List(found), unpack()
}

// which is not exec.LookPath, because PATH is the world's and not the process's.
func which(w *starlib.World, name string) (starlark.Value, error) {
	endings := []string{""}
	if runtime.GOOS == "windows" {
		endings = []string{".exe", ".com", ".cmd", ".bat"}
	}
	for _, dir := range filepath.SplitList(w.Getenv("PATH")) {
		if !filepath.IsAbs(dir) {
			continue
		}
		for _, ending := range endings {
			path := filepath.Join(dir, name+ending)
			info, err := os.Stat(path)
			if err == nil && info.Mode().IsRegular() && (ending != "" || info.Mode()&0o111 != 0) {
				return starlark.String(filepath.ToSlash(path)), nil
			}
		}
	}
	return starlark.None, nil
}

// ignoresCase writes nothing: it asks for an existing name in the other case.
func ignoresCase(_ *starlib.World, dir string) (starlark.Value, error) {
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		name := filepath.Base(dir)
		other := strings.ToUpper(name)
		if other == name {
			other = strings.ToLower(name)
		}
		if info, err := os.Lstat(dir); err == nil && other != name {
			twin, err := os.Lstat(filepath.Join(filepath.Dir(dir), other))
			return starlark.Bool(err == nil && os.SameFile(info, twin)), nil
		}
	}
	return starlark.Bool(runtime.GOOS == "windows" || runtime.GOOS == "darwin"), nil
}
