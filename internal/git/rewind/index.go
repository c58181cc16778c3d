package rewind

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/focus-guard/focus-guard/internal/git"
)

// planIndex keeps what is staged meaning the same. An entry goes back through the steps only as far as one that began
// on a commit which has the file as HEAD will have it, since a commit that stays must not show as staged in reverse.
func (p *plan) planIndex() {
	now, final := indexValues(p.listIndex(indexFile(p.root))), p.back.Values.commit()
	differing := map[string]map[string]Move{final: nil}
	differences := func(commit string) map[string]Move {
		if _, isKnown := differing[commit]; !isKnown {
			differing[commit] = p.treeMoves(commit, final)
		}
		return differing[commit]
	}
	names := map[string]bool{}
	for name := range p.whole {
		names[name] = strings.HasPrefix(name, index)
	}
	for name := range differences(p.now.Values.commit()) {
		names[name] = true
	}
	for _, name := range slices.Sorted(maps.Keys(names)) {
		if !names[name] {
			continue
		}
		start := slices.IndexFunc(p.steps, func(step Change) bool {
			_, differs := differences(step.From)[name]
			return !differs
		})
		stays := func(m stepMove) bool { return start < 0 || m.step < start }
		trail := slices.DeleteFunc(slices.Clone(p.whole[name]), stays)
		if move, differs := differences(p.now.Values.commit())[name]; start < 0 && differs {
			trail = []stepMove{{Move: Move{Before: move.After, After: move.Before}}}
		}
		if back := p.unstage(name, trail, now[name]); back != now[name] {
			p.staging = append(p.staging, Move{Name: name, Before: now[name], After: back})
		}
	}
	p.leaveGoneBlobs()
}

// treeMoves returns how the index of one commit differs from that of another.
func (p *plan) treeMoves(from, to string) map[string]Move {
	trees := []string{from, to}
	for i, id := range trees {
		if _, err := p.try("", nil, "cat-file", "-e", id); err != nil {
			trees[i] = p.emptyTree()
		}
	}
	entry := func(mode, id string) string {
		if strings.Trim(id, "0") == "" {
			return ""
		}
		return mode + " " + id + " 0\n"
	}
	moves := map[string]Move{}
	for pair := range slices.Chunk(git.Records(p.run("diff-tree", "-r", "-z", "--no-renames", trees[0], trees[1])), 2) {
		field := strings.Fields(strings.TrimPrefix(pair[0], ":"))
		moves[indexName(pair[1])] = Move{Before: entry(field[0], field[2]), After: entry(field[1], field[3])}
	}
	return moves
}

// unstage takes the moves out of an entry. Where someone else has staged other lines of the file, those stay.
func (p *plan) unstage(name string, trail []stepMove, entry string) string {
	if isUndone(trail, entry) {
		return entry
	}
	for i, move := range slices.Backward(trail) {
		if move.After == entry { // The later moves may have been taken back by the file's name.
			trail = trail[:i+1]
			break
		}
	}
	for entry, trail = follow(trail, entry); len(trail) > 0; entry, trail = follow(trail, entry) {
		was := trail[len(trail)-1].After
		before, earlier := follow(trail, was)
		merged, ok := p.mergeEntries(was, entry, before)
		if !ok {
			p.leave(name, Since, "")
			break
		}
		entry, trail = merged, earlier
	}
	return entry
}

func (p *plan) mergeEntries(base, ours, theirs string) (string, bool) {
	if ours == theirs || base == theirs {
		return ours, true
	}
	var modes []string
	var contents [][]byte
	for _, entry := range []string{base, ours, theirs} {
		field := strings.Fields(entry)
		if len(field) != 3 || !strings.HasPrefix(field[0], "100") || field[2] != "0" {
			return "", false
		}
		content, err := p.blob(field[1])
		if err != nil {
			return "", false
		}
		modes, contents = append(modes, field[0]), append(contents, content)
	}
	merged, ok, _ := git.Merge(p.ctx, contents[0], contents[1], contents[2])
	if !ok {
		return "", false
	}
	mode := modes[1]
	if mode == modes[0] {
		mode = modes[2]
	}
	id := strings.TrimSpace(p.feed(string(merged), "hash-object", "--no-filters", "--stdin"))
	p.blobs[id] = merged
	return mode + " " + id + " 0\n", true
}

func (p *plan) blob(id string) ([]byte, error) {
	if content, isMerged := p.blobs[id]; isMerged {
		return content, nil
	}
	return git.Blob(p.ctx, p.root, id)
}

// leaveGoneBlobs drops the entries whose staged content git has collected.
func (p *plan) leaveGoneBlobs() {
	if len(p.staging) == 0 {
		return
	}
	// A partial clone lacks many of the commit's own, and can fetch them.
	committed := p.treeMoves("", p.back.Values.commit())
	p.staging = slices.DeleteFunc(p.staging, func(move Move) bool {
		if move.After == committed[move.Name].After {
			return false
		}
		for _, entry := range lines(move.After) {
			field := strings.Fields(entry)
			if _, isMerged := p.blobs[field[1]]; isMerged || field[0] == "160000" {
				continue
			}
			if _, err := p.try("", nil, "cat-file", "-e", field[1]); err != nil {
				p.leave(move.Name, Gone, "")
				return true
			}
		}
		return false
	})
}

func (p *plan) applyIndex() {
	if len(p.staging) == 0 {
		return
	}
	for _, content := range p.blobs {
		p.feed(string(content), "hash-object", "-w", "--no-filters", "--stdin")
	}
	var removals, additions, intents strings.Builder
	stays := map[string]bool{}
	for _, move := range p.staging {
		path := pathOf(move.Name)
		if field := strings.Fields(move.Before); len(field) > 0 {
			removals.WriteString("0 " + field[1] + "\t" + path + "\x00")
		}
		for _, entry := range lines(move.After) {
			if !strings.HasSuffix(entry, intent) {
				additions.WriteString(entry + "\t" + path + "\x00")
			} else if _, err := os.Lstat(filepath.Join(p.root, path)); err == nil {
				intents.WriteString(":(literal)" + path + "\x00")
			}
			stays[path] = strings.HasSuffix(entry, " 0")
		}
	}
	// A new entry lacks the marks of the old one, such as those of a sparse checkout.
	marked := map[string]string{}
	for _, record := range git.Records(p.run("ls-files", "-v", "-z")) {
		tag, path, _ := strings.Cut(record, " ")
		if stays[path] && strings.EqualFold(tag, "S") {
			marked["--skip-worktree"] += path + "\x00"
		}
		if stays[path] && tag == strings.ToLower(tag) {
			marked["--assume-unchanged"] += path + "\x00"
		}
	}
	p.feed(removals.String()+additions.String(), "update-index", "-z", "--index-info")
	if intents.Len() > 0 {
		p.feed(intents.String(), "add", "--intent-to-add", "--force", "--pathspec-from-file=-", "--pathspec-file-nul")
	}
	for option, paths := range marked {
		p.feed(paths, "update-index", option, "-z", "--stdin")
	}
}
