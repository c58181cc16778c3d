package options

import "slices"

const (
	// horizon is how many operands can lead to a subcommand or a wrapped command.
	// An unlisted flag after them hides neither.
	horizon = 5
	// The first freeDoubts doubts are read both ways in every combination.
	freeDoubts = 8
	// A run of values may end at any of the first runDoubts doubts, or at the last.
	runDoubts = 64
)

// guess says whether the flag of the nth doubt takes the next word as its value.
type guess func(n int, presumed bool) bool

func presume(_ int, presumed bool) bool { return presumed }

// reversing goes against the presumption at the given doubts.
func reversing(doubts []int) guess {
	return func(n int, presumed bool) bool { return presumed != slices.Contains(doubts, n) }
}

// valuesUntil takes each doubtful word before the nth for a value, and the nth for an operand.
func valuesUntil(nth int) guess {
	return func(n int, presumed bool) bool { return n < nth || n > nth && presumed }
}

// Readings returns the ways to read words when it is not known which unlisted
// flags take a value. The presumed way is first, and then those that leave it
// ever earlier.
func Readings(words []string, grammar *Grammar) (readings []*Parsed) {
	try := func(g guess) *Parsed {
		reading := parse(words, grammar, g)
		same := func(other *Parsed) bool { return slices.Equal(other.Operands, reading.Operands) }
		if !slices.ContainsFunc(readings, same) {
			readings = append(readings, reading)
		}
		return reading
	}
	var branch func(reversed []int, from int)
	branch = func(reversed []int, from int) {
		for n := min(try(reversing(reversed)).Doubts, freeDoubts) - 1; n >= from; n-- {
			branch(append(slices.Clip(reversed), n), n+1)
		}
	}
	branch(nil, 0)

	doubts := parse(words, grammar, valuesUntil(len(words))).Doubts
	for nth := freeDoubts; nth <= doubts; nth++ {
		if nth < runDoubts || nth >= doubts-1 {
			try(valuesUntil(nth))
		}
	}
	return readings
}
