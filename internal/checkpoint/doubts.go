package checkpoint

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// withoutThrownAway keeps the versions that thrownAway finds. A second undo that names one takes it too.
func (p *Plan) withoutThrownAway(changes []*heard) []*heard {
	versions := p.log.thrownAway(changes)
	p.revived = map[Path]Reason{}
	for name := range versions {
		p.revived[name] = Revived
	}
	return slices.DeleteFunc(changes, func(c *heard) bool {
		return versions[c.Path] != nil && c.place <= versions[c.Path].place
	})
}

// thrownAway finds, for each path, the last version that the person may have
// saved while a program ran, and that a later step deleted, discarded or overwrote.
func (l *log) thrownAway(changes []*heard) map[Path]*heard {
	first, last, movedBy := map[Path]Entry{}, map[Path]*heard{}, map[Path]*step{}
	for _, c := range changes {
		movedBy[c.source()] = c.step
	}
	versions, byHand := map[Path]*heard{}, l.mayBeByHand()
	for _, c := range changes {
		if _, isKnown := first[c.Path]; !isKnown {
			first[c.Path] = c.Before
		}
		isGone := c.After.Kind == Absent || c.step.Replaces || c.After.sameContent(first[c.Path])
		if last[c.Path] != nil && isGone && movedBy[c.Path] != c.step && (c.isNamed || c.step.Deletes) {
			versions[c.Path] = last[c.Path]
		}
		if byHand[c] || last[c.source()] != nil {
			last[c.Path] = c
		}
	}
	return versions
}

// mayBeByHand finds the files that changed while a program ran, and show no sign of being its work:
// they do not look like output, its text does not mention them, and they are few.
func (l *log) mayBeByHand() map[*heard]bool {
	type place struct {
		step *step
		// folder is the outermost one that the step made, or "".
		folder string
		isNew  bool
	}
	isMade, groups := map[place]bool{}, map[place][]*heard{}
	for _, c := range l.changes {
		if c.why == "" && c.Before.Kind == Absent && c.After.Kind == Folder {
			isMade[place{c.step, string(c.Path), true}] = true
		}
	}
	for _, c := range l.changes {
		if c.why != "" || c.step.Program == "" || c.isNamed || c.From != "" || l.looksLikeOutput(c) ||
			c.After.Kind != File || c.After.ID == "" || c.After.sameContent(c.Before) {
			continue
		}
		at := place{step: c.step, isNew: c.Before.Kind == Absent}
		for dir := parent(string(c.Path)); isMade[place{c.step, dir, true}]; dir = parent(dir) {
			at.folder = dir
		}
		groups[at] = append(groups[at], c)
	}
	v, found := l.openVault(), map[*heard]bool{}
	defer v.close()
	for at, group := range groups {
		program, _ := v.content(at.step.Program)
		isItsFolder := at.folder != "" && (fitsAny(l.TestOutput, at.folder) || mentions(program, at.folder))
		if len(group) > l.HandFiles || isItsFolder {
			continue
		}
		for _, c := range group {
			found[c] = !mentions(program, string(c.Path))
		}
	}
	return found
}

func (l *log) looksLikeOutput(c *heard) bool {
	name, isNew := string(c.Path), c.Before.Kind == Absent
	switch {
	case l.HasSecretName(name):
		return false
	case isNew || !c.Ignored:
		return isNew && (c.Ignored || fitsAny(l.TestOutput, name))
	}
	rest, _ := below(name, l.workspace)
	return slices.ContainsFunc(strings.Split(rest, "/"), func(part string) bool { return fitsAny(l.TestOutput, part) })
}

func mentions(text []byte, name string) bool {
	name = path.Base(name)
	isFound, _ := regexp.Match(`(^|[^\w.-])`+regexp.QuoteMeta(name)+`($|[^\w.-])`, text) // Invalid UTF-8 is not found.
	return isFound
}
