package files

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/internal/git"
	"github.com/focus-guard/focus-guard/starlib"
)

// askGit turns git's answer into a value, or gives None if there is none in time.
// These questions read refs and objects only, so they run no hook and reach no remote.
func askGit(w *starlib.World, dir string, args []string, read func(string) starlark.Value) (starlark.Value, error) {
	return w.Unlocked(fmt.Sprintf("git %q %q", dir, args), func() (starlark.Value, error) {
		ctx, cancel := context.WithTimeout(context.Background(), gitPatience)
		defer cancel()
		output, err := git.Run(ctx, dir, args...)
		foundNothing := args[0] == "config" && git.SaidNo(err)
		if err != nil && !foundNothing {
			return starlark.None, nil
		}
		return read(output), nil
	})
}

func gitRefs(w *starlib.World, dir string) (starlark.Value, error) {
	const format = "--format=%(refname):%(HEAD):%(objecttype):%(symref)" // no ref's name holds a colon
	args := []string{"for-each-ref", format, "refs/heads", "refs/tags", "refs/remotes"}
	return askGit(w, dir, args, func(output string) starlark.Value {
		refs := new(starlark.Dict)
		for line := range strings.Lines(output) {
			if fields := strings.Split(strings.TrimSpace(line), ":"); len(fields) == 4 {
				refs.SetKey(starlark.String(fields[0]), starlib.Struct(starlark.StringDict{
					"is_current":   starlark.Bool(fields[1] == "*"),
					"is_annotated": starlark.Bool(fields[2] == "tag"),
					"is_symbolic":  starlark.Bool(fields[3] != ""),
				}))
			}
		}
		return refs
	})
}

func gitSettings(w *starlib.World, dir, pattern string) (starlark.Value, error) {
	return askGit(w, dir, []string{"config", "-z", "--get-regexp", "--", pattern}, func(output string) starlark.Value {
		var settings []starlark.Value
		for _, entry := range git.Records(output) {
			name, value, hasValue := strings.Cut(entry, "\n")
			if !hasValue {
				value = "true"
			}
			settings = append(settings, starlark.Tuple{starlark.String(name), starlark.String(value)})
		}
		return starlark.NewList(settings)
	})
}

func gitCommits(w *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
	var dir, tip string
	var known starlib.Strings
	var limit int
	if err := unpack("dir", &dir, "tip", &tip, "known", &known, "limit", &limit); err != nil {
		return nil, err
	}
	if strings.HasPrefix(tip, "-") {
		return starlark.None, nil
	}
	// --missing keeps a partial clone from fetching what it lacks.
	args := []string{"rev-list", "--missing=allow-any", "--oneline", "--max-count=" + strconv.Itoa(limit), tip, "--not"}
	for _, ref := range known {
		if !strings.HasPrefix(ref, "refs/") {
			return nil, fmt.Errorf("git_commits: %q is no full name of a ref", ref)
		}
		if strings.Contains(ref, "*") {
			ref = "--glob=" + ref
		}
		args = append(args, ref)
	}
	return askGit(w, dir, slices.Concat(args, []string{"--"}), func(output string) starlark.Value {
		return starlib.List(strings.FieldsFunc(output, func(r rune) bool { return r == '\n' }))
	})
}
