package rewind

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// obstacle says how many of the oldest moves of a name have to stay, and why.
func (p *plan) obstacle(name string, moves []stepMove) (int, Reason, string) {
	all, now, back := len(moves), p.now.Values[name], p.back.Values[name]
	id, isStash := strings.CutPrefix(name, stash)
	switch {
	case strings.HasPrefix(name, upstream):
		return 0, "", ""
	case isStash && back != "" && !p.isWhole(id), !isStash && back != "" && !isBranch(back) && !p.isWhole(back):
		return 1, Gone, ""
	case isStash && back == "" && p.holdsFilesLeft(id):
		return all, OnlyCopy, ""
	case p.elsewhere[name] != "":
		return all, CheckedOut, p.elsewhere[name]
	case name == head && p.elsewhere[back] != "":
		return 1, CheckedOut, p.elsewhere[back]
	case name == head && isBranch(back) && p.back.Values[back] == "" && p.steps[moves[0].step].From != "":
		return 1, Gone, ""
	case strings.HasPrefix(name, tags) && moves[all-1].Ahead && p.holder(p.now.Remotes, p.peel(now)...) != "":
		return all, TagPushed, ""
	}
	for i, move := range slices.Backward(moves) {
		if name == head && !p.isUndisturbed(move) {
			return i + 1, Since, ""
		}
		if why, by := p.reliedOn(move.Move); why != "" {
			return i + 1, why, by
		}
	}
	// Only a repository's first commit leaves HEAD on a branch that is not there.
	if back == "" && p.back.Values[head] == name && p.steps[moves[0].step].From != "" {
		return all, CheckedOut, p.root
	}
	return 0, "", ""
}

// isUndisturbed reports whether only the steps have moved the two branches of a switch since it was made.
// Otherwise the working files, once put back, would not be those of the branch.
func (p *plan) isUndisturbed(move stepMove) bool {
	step := p.steps[move.step]
	for branch, at := range map[string]string{move.Before: step.From, move.After: step.To} {
		trail := p.whole[branch]
		for _, later := range trail {
			if later.step >= move.step && later.Before == at {
				at = later.After
			}
		}
		now := p.now.Values[branch]
		if isBranch(branch) && now != at && (len(trail) == 0 || !isUndone(trail, now)) {
			return false
		}
	}
	return true
}

// reliedOn says who has the commits of a move, among the remotes and the refs that stay.
func (p *plan) reliedOn(move Move) (Reason, string) {
	if move.Ahead && isBranch(move.Name) {
		if name := p.holder(namesakes(move.Name, p.now.Remotes), move.After); name != "" {
			return Pushed, strings.TrimPrefix(name, remotes)
		}
	}
	if name := p.holder(p.now.Remotes, move.Made...); name != "" {
		return Pushed, strings.TrimPrefix(name, remotes)
	}
	staying := values{}
	for name, id := range p.back.Values {
		// A branch that only marks one of the steps' own commits builds nothing on it.
		isOwn := func(m stepMove) bool { return m.After == id }
		if isRef(name) && name != move.Name && !(isBranch(name) && slices.ContainsFunc(p.whole[move.Name], isOwn)) {
			staying[name] = id
		}
	}
	if name := p.holder(staying, move.Made...); name != "" {
		return BuiltOn, short(name)
	}
	return "", ""
}

// holder returns the first of the refs that leads to any of commits, or "".
func (p *plan) holder(among values, commits ...string) string {
	names := slices.Sorted(maps.Keys(among))
	hold := func(names []string) bool {
		tips := make([]string, len(names))
		for i, name := range names {
			tips[i] = among[name]
		}
		return p.holds(tips, commits...)
	}
	if !hold(names) {
		return ""
	}
	for len(names) > 1 {
		if half := len(names) / 2; hold(names[:half]) {
			names = names[:half]
		} else {
			names = names[half:]
		}
	}
	return names[0]
}

// peel returns the commit that a tag names, if it names one.
func (p *plan) peel(id string) []string {
	commit, _ := p.ask("rev-parse", "-q", "--verify", id+"^{commit}")
	return lines(commit)
}

// isWhole reports whether git still has an object and all that it leads to.
func (p *plan) isWhole(id string) bool {
	_, err := p.try("", nil, "rev-list", "--quiet", "--objects", "--missing=allow-promisor", id, "--not", "--all", "--")
	return err == nil
}

func (p *plan) otherCheckouts() values {
	found, dir := values{}, ""
	for _, line := range lines(p.run("worktree", "list", "--porcelain")) {
		switch key, value, _ := strings.Cut(line, " "); {
		case key == "worktree":
			dir = filepath.ToSlash(value)
		case key == "branch" && value != p.now.Values[head]:
			found[value] = dir
		}
	}
	return found
}
