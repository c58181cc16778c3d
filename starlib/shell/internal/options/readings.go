package options

import "slices"

const (
	// horizon is how many operands can lead to a subcommand or a wrapped command.
	// An unlisted flag after them hides neither.
	horizon = 5
	// Among the first pairedDoubts doubts, any two may be followed by operands;
	// among the first singleDoubts, any one; of the others, only the last.
	pairedDoubts = 12
	singleDoubts = 64
)

// guess says whether the flag of the nth doubt takes the next word as its value.
type guess func(n int, presumed bool) bool

func presume(_ int, presumed bool) bool { return presumed }

// valuesUntil takes each doubtful word before the nth for a value, except the
// one numbered except. The nth is an operand, and later ones are as presumed.
func valuesUntil(nth, except int) guess {
	return func(n int, presumed bool) bool {
		if n > nth {
			return presumed
		}
		return n != nth && n != except
	}
}

// Readings returns the ways to read words when it is not known which unlisted
// flags take a value. The presumed way is first, and then those that take more
// and more of the early words for values.
func Readings(words []string, grammar *Grammar) []*Parsed {
	readings := []*Parsed{Parse(words, grammar)}
	try := func(nth, except int) {
		reading := parse(words, grammar, valuesUntil(nth, except))
		same := func(other *Parsed) bool { return slices.Equal(other.Operands, reading.Operands) }
		if !slices.ContainsFunc(readings, same) {
			readings = append(readings, reading)
		}
	}
	const none = -1
	doubts := parse(words, grammar, func(int, bool) bool { return true }).Doubts
	for nth := range doubts + 1 {
		if nth < singleDoubts || nth >= doubts-1 {
			try(nth, none)
		}
	}
	// A subcommand's own flags may raise doubts that the count above did not meet.
	for except := range min(doubts, pairedDoubts) {
		later := parse(words, grammar, valuesUntil(len(words), except)).Doubts
		for nth := except + 1; nth <= min(later, pairedDoubts); nth++ {
			try(nth, except)
		}
	}
	return readings
}
