package options

import (
	"strings"

	"github.com/focus-guard/focus-guard/internal/wildcard"
)

// After returns the operands that follow phrase, if they begin with it. Words
// of the phrase ignore case and may hold * and | ("delete-*|purge"). A leading
// "..." lets the phrase begin at any operand.
func (p *Parsed) After(phrase string) (rest []string, ok bool) {
	phrase, anywhere := strings.CutPrefix(phrase, "... ")
	for start := range p.Operands {
		if rest, ok = cutPhrase(p.Operands[start:], phrase); ok || !anywhere {
			break
		}
	}
	return rest, ok
}

// Depth returns how many operands the longest of the phrases that fit covers.
func (p *Parsed) Depth(phrases []string) (depth int) {
	for _, phrase := range phrases {
		if rest, ok := p.After(phrase); ok {
			depth = max(depth, len(p.Operands)-len(rest))
		}
	}
	return depth
}

func cutPhrase(operands []string, phrase string) ([]string, bool) {
	for pattern := range strings.FieldsSeq(phrase) {
		if len(operands) == 0 || !Like(pattern, operands[0]) {
			return nil, false
		}
		operands = operands[1:]
	}
	return operands, true
}

// Like reports whether word matches one of the globs that | separates in
// pattern, ignoring case. Only * is special.
func Like(pattern, word string) bool {
	word = strings.ToLower(word)
	for glob := range strings.SplitSeq(pattern, "|") {
		if mayMatch(glob, word) && wildcard.Match(strings.ToLower(glob), word) {
			return true
		}
	}
	return false
}

// mayMatch is a quick look at the first two bytes, which settles most globs.
func mayMatch(glob, word string) bool {
	for i := 0; i < min(2, len(glob), len(word)) && glob[i] != '*' && glob[i] < 0x80; i++ {
		if glob[i]|0x20 != word[i]|0x20 {
			return false
		}
	}
	return true
}
