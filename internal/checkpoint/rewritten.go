package checkpoint

import (
	"bytes"
	"slices"
)

// lostText is a content that left a path during a step, and will not return to it.
type lostText struct {
	*heard
	lines lineSet
}

// traceRewritten finds the moves that no scan could follow, because the file was written anew on its way.
func (p *Plan) traceRewritten(wishes map[Path]*wish, changes map[Path][]*heard) {
	holders, steps := map[string][]*lostText{}, map[int64]bool{}
	for _, c := range p.log.changes {
		w := wishes[c.Path]
		isTakenBack := c.why == "" && (w == nil || w.why == "")
		if isTakenBack || len(c.hearers) == 0 || c.Before.Kind != File || c.Ignored && c.After.Kind == File {
			continue
		}
		if lost := (&lostText{c, p.linesOf(c.Before)}); !lost.lines.isMostlyIn(p.linesOf(c.After)) {
			for line := range lost.lines {
				holders[line] = append(holders[line], lost)
			}
			for _, h := range c.hearers {
				steps[h.Step] = true
			}
		}
	}
	for _, some := range changes {
		for _, c := range some {
			isHeard := slices.ContainsFunc(c.hearers, func(h hearer) bool { return steps[h.Step] })
			if c.step != nil && isHeard && c.After.Kind == File && c.source() == "" {
				c.From = p.originOf(c, holders)
			}
		}
	}
}

// originOf returns the first path whose lost text a change brought with it, or "".
func (p *Plan) originOf(c *heard, holders map[string][]*lostText) (from Path) {
	shared := map[*lostText]int{}
	for line := range p.linesOf(c.After) {
		for _, lost := range holders[line] {
			shared[lost]++
		}
	}
	// The step that has the change may only have named the file while another moved it.
	isSameStep := func(h hearer) bool {
		return slices.ContainsFunc(c.hearers, func(other hearer) bool { return other.Step == h.Step })
	}
	for lost, count := range shared {
		if lost.lines.isMost(count) && lost.Path != c.Path && (from == "" || lost.Path < from) &&
			slices.ContainsFunc(lost.hearers, isSameStep) && !lost.lines.isMostlyIn(p.linesOf(c.Before)) {
			from = lost.Path
		}
	}
	return from
}

type lineSet map[string]bool

// linesOf finds none in what is no text, or not saved.
func (p *Plan) linesOf(e Entry) lineSet {
	lines := lineSet{}
	if text, ok := (Reader{p.vault}).text(e); ok {
		for line := range bytes.Lines(text) {
			lines[string(bytes.TrimSpace(line))] = true
		}
	}
	delete(lines, "")
	return lines
}

// isMost allows for a tenth of the lines being edited.
func (lines lineSet) isMost(count int) bool { return count >= len(lines)-len(lines)/10 }

func (lines lineSet) isMostlyIn(other lineSet) bool {
	count := 0
	for line := range lines {
		if other[line] {
			count++
		}
	}
	return lines.isMost(count)
}
