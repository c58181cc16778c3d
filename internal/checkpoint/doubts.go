package checkpoint

import (
	"path"
	"regexp"
	"slices"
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
// saved while a program ran, and that a later step deleted or discarded.
func (l *log) thrownAway(changes []*heard) map[Path]*heard {
	first, last, isMoved := map[Path]Entry{}, map[Path]*heard{}, map[Path]bool{}
	for _, c := range changes {
		isMoved[c.source()] = true
	}
	versions, byHand := map[Path]*heard{}, l.mayBeByHand()
	for _, c := range changes {
		if _, isKnown := first[c.Path]; !isKnown {
			first[c.Path] = c.Before
		}
		isGone := c.After.Kind == Absent && !isMoved[c.Path] || c.After.Kind == File && c.After.sameContent(first[c.Path])
		if byHand[c] {
			last[c.Path] = c
		} else if saved := last[c.Path]; saved != nil && isGone && (c.isNamed || c.step.Deletes) {
			versions[c.Path] = saved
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
	}
	isMade, groups := map[place]bool{}, map[place][]*heard{}
	for _, c := range l.changes {
		if c.why == "" && c.Before.Kind == Absent && c.After.Kind == Folder {
			isMade[place{c.step, string(c.Path)}] = true
		}
	}
	for _, c := range l.changes {
		if c.why != "" || c.step.Program == "" || c.isNamed || c.Ignored || c.From != "" ||
			c.After.Kind != File || c.After.ID == "" || c.After.sameContent(c.Before) {
			continue
		}
		at := place{step: c.step}
		for dir := parent(string(c.Path)); isMade[place{c.step, dir}]; dir = parent(dir) {
			at.folder = dir
		}
		groups[at] = append(groups[at], c)
	}
	v, found := l.openVault(), map[*heard]bool{}
	defer v.close()
	for at, group := range groups {
		program, _ := v.content(at.step.Program)
		isProgramsOwn := func(name string) bool { return fitsAny(l.TestOutput, name) || mentions(program, path.Base(name)) }
		if len(group) > l.HandFiles || at.folder != "" && isProgramsOwn(at.folder) {
			continue
		}
		for _, c := range group {
			found[c] = !isProgramsOwn(string(c.Path))
		}
	}
	return found
}

func mentions(text []byte, name string) bool {
	isFound, _ := regexp.Match(`(^|[^\w.-])`+regexp.QuoteMeta(name)+`($|[^\w.-])`, text) // Invalid UTF-8 is not found.
	return isFound
}
