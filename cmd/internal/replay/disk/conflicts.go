package disk

import (
	"path"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/internal/git"
	"github.com/focus-guard/focus-guard/starlib"
)

// followConflicts notes the conflicts that a result reports, and forgets those that its command may have ended.
func (d *Disk) followConflicts(call *Call) {
	words := strings.Fields(strings.NewReplacer(";", " ", `"`, " ", "'", " ").Replace(call.Command))
	if !slices.Contains(words, "git") {
		return
	}
	has := func(some ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(some, word) })
	}
	endsAll := has("commit", "reset", "stash", "--continue", "--abort", "--skip", "--quit")
	addsMany := has(".", "-A", "--all", "-u") || strings.ContainsAny(call.Command, "*$")
	d.conflicts = slices.DeleteFunc(d.conflicts, func(name string) bool {
		holdsIt := func(word string) bool {
			return strings.Contains("/"+name+"/", "/"+path.Clean(word)+"/") || strings.HasSuffix(word, "/"+name)
		}
		return endsAll || has("add", "rm", "restore") && (addsMany || slices.ContainsFunc(words, holdsIt))
	})
	for line := range strings.Lines(call.Result) {
		if _, name, found := strings.Cut(line, "): Merge conflict in "); found &&
			strings.HasPrefix(line, "CONFLICT (") {
			d.conflicts = append(d.conflicts, strings.TrimSpace(name))
		}
	}
}

// status knows only of files that are named one by one and are all in conflict.
func (d *Disk) status(_ *starlib.World, dir string, pathspecs starlib.Strings, _ bool) (starlark.Value, error) {
	var files []starlark.Value
	for _, name := range pathspecs {
		if !path.IsAbs(name) {
			name = path.Join(dir, name)
		}
		if !slices.ContainsFunc(d.conflicts, func(printed string) bool {
			return strings.HasSuffix(name, "/"+printed)
		}) {
			return starlark.None, nil
		}
		files = append(files, starlib.Struct(starlark.StringDict{
			"path": starlark.String(name), "state": starlark.String(git.Conflict),
			"staged": starlark.False, "unstaged": starlark.False,
		}))
	}
	return starlark.NewList(files), nil
}
