package rewind

import (
	"context"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/focus-guard/focus-guard/internal/git"
)

// repository asks git about one checkout. It keeps the first error, after which every answer is empty.
type repository struct {
	ctx  context.Context
	root string
	// options go before each command.
	options []string
	err     error
}

func (r *repository) try(input string, env []string, args ...string) (string, error) {
	if r.err != nil {
		return "", r.err
	}
	command := git.Command(r.ctx, r.root, slices.Concat(r.options, args)...)
	command.Env = append(command.Env, env...)
	if input != "" {
		command.Stdin = strings.NewReader(input)
	}
	return git.Output(r.ctx, command)
}

func (r *repository) feed(input string, args ...string) (printed string) {
	printed, r.err = r.try(input, nil, args...)
	return printed
}

func (r *repository) run(args ...string) string { return r.feed("", args...) }

// ask is for the commands that say no by their status.
func (r *repository) ask(args ...string) (string, bool) {
	printed, err := r.try("", nil, args...)
	if !git.SaidNo(err) {
		r.err = err
	}
	return strings.TrimSuffix(printed, "\n"), err == nil
}

func lines(printed string) []string {
	return strings.FieldsFunc(printed, func(r rune) bool { return r == '\n' })
}

// refs is all of a repository's state but the index.
type refs struct {
	Values  values `json:"values"`
	Remotes values `json:"remotes"`
	// Stashes has the newest first.
	Stashes []string `json:"stashes"`
}

func (r *repository) refs() refs {
	state := refs{Values: values{}, Remotes: values{}}
	const format = "--format=%(refname):%(objectname):%(HEAD):%(symref)" // no ref's name holds a colon
	for _, line := range lines(r.run("for-each-ref", format, branches, tags, remotes, "refs/stash")) {
		switch field := strings.Split(line, ":"); {
		case len(field) != 4 || field[3] != "":
		case field[0] == "refs/stash":
			r.addStashes(&state)
		case strings.HasPrefix(field[0], remotes):
			state.Remotes[field[0]] = field[1]
		default:
			state.Values[field[0]] = field[1]
			if field[2] == "*" {
				state.Values[head] = field[0]
			}
		}
	}
	if state.Values[head] == "" {
		name, isSymbolic := r.ask("symbolic-ref", "-q", head)
		if !isSymbolic {
			name, _ = r.ask("rev-parse", "-q", "--verify", head)
		}
		state.Values.set(head, name)
	}
	settings, _ := r.ask("config", "--local", "-z", "--get-regexp", `^branch\..*\.(remote|merge)$`)
	for _, setting := range git.Records(settings) {
		name, value, _ := strings.Cut(setting, "\n")
		state.Values.set(name, value)
	}
	return state
}

func (r *repository) addStashes(state *refs) {
	for _, line := range r.reflog("refs/stash", "%H %gs") {
		id, message, _ := strings.Cut(line, " ")
		state.Stashes = append(state.Stashes, id)
		state.Values[stash+id] = " " + message // never empty
	}
}

func (r *repository) reflog(name, format string, options ...string) []string {
	args := []string{"log", "--walk-reflogs", "--no-show-signature", "--format=" + format}
	return lines(r.run(slices.Concat(args, options, []string{name, "--"})...))
}

// intent ends the entry of a file that `git add -N` has only announced.
const intent = " intent"

// listIndex lists an index file.
func (r *repository) listIndex(file string) []string {
	list := func(args ...string) []string {
		var listing string
		listing, r.err = r.try("", []string{"GIT_INDEX_FILE=" + file}, args...)
		return git.Records(listing)
	}
	records := list("ls-files", "--stage", "-z")
	if !mayHoldIntents(file) {
		return records
	}
	isStaged := map[string]bool{}
	for _, path := range list("diff-index", "--cached", "--ita-invisible-in-index", "--name-only", "-z",
		"--ignore-submodules=none", r.emptyTree()) {
		isStaged[path] = true
	}
	for i, record := range records {
		if entry, path, _ := strings.Cut(record, "\t"); !isStaged[path] {
			records[i] = entry + intent + "\t" + path
		}
	}
	return records
}

// mayHoldIntents spares the usual index a second listing: version 2 has no room for them.
func mayHoldIntents(index string) bool {
	file, err := os.Open(index)
	if err != nil {
		return false
	}
	defer file.Close()
	var header [8]byte
	_, err = io.ReadFull(file, header[:])
	return err == nil && header[7] > 2
}

func (r *repository) emptyTree() string {
	return strings.TrimSpace(r.run("hash-object", "-t", "tree", "--stdin"))
}

func indexValues(records []string) values {
	entries := values{}
	for _, record := range records {
		entry, path, _ := strings.Cut(record, "\t")
		entries[indexName(path)] += entry + "\n"
	}
	return entries
}

// beyond lists, with their parents, the commits that tips hold and known does not. Missing ones count for nothing.
func (r *repository) beyond(tips, known []string) map[string][]string {
	var input strings.Builder
	for i, id := range slices.Concat(tips, known) {
		if id != "" && i >= len(tips) {
			input.WriteString("^")
		}
		if id != "" {
			input.WriteString(id + "\n")
		}
	}
	commits := map[string][]string{}
	for _, line := range lines(r.feed(input.String(), "rev-list", "--parents", "--ignore-missing", "--stdin")) {
		ids := strings.Fields(line)
		commits[ids[0]] = ids[1:]
	}
	return commits
}

// holds reports whether any of tips leads to any of commits.
func (r *repository) holds(tips []string, commits ...string) bool {
	if len(tips) == 0 || len(commits) == 0 {
		return false
	}
	rest := r.beyond(commits, tips)
	return slices.ContainsFunc(commits, func(id string) bool { return rest[id] == nil })
}

// namesakes returns those of the remotes' branches that are called as branch is.
func namesakes(branch string, remote values) values {
	found := maps.Clone(remote)
	maps.DeleteFunc(found, func(name, _ string) bool {
		_, rest, _ := strings.Cut(strings.TrimPrefix(name, remotes), "/")
		return rest != short(branch)
	})
	return found
}

// BusyError says that git is in the middle of something.
type BusyError struct {
	Root string
	// With is the command: rebase, am, merge, cherry-pick or revert.
	With string
}

func (e *BusyError) Error() string { return e.Root + " is in the middle of a git " + e.With }

// Busy returns a *BusyError if the checkout around dir is in the middle of something. It starts no program.
func Busy(dir string) error {
	root := git.Root(dir)
	if root == "" {
		return nil
	}
	own, _ := git.Dirs(root)
	for _, sign := range [][2]string{
		{"rebase-merge", "rebase"}, {"rebase-apply/applying", "am"}, {"rebase-apply", "rebase"},
		{"MERGE_HEAD", "merge"}, {"CHERRY_PICK_HEAD", "cherry-pick"}, {"REVERT_HEAD", "revert"},
	} {
		if _, err := os.Lstat(filepath.Join(own, sign[0])); err == nil {
			return &BusyError{root, sign[1]}
		}
	}
	return nil
}
