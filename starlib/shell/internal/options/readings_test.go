package options

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestReadings(t *testing.T) {
	for _, c := range []struct {
		grammar        *Grammar
		line, operands string
	}{
		{getopt, "--force a -o b --e=f g", "[[a g]]"},
		{getopt, "--no-c d g", "[[d g] [g]]"},
		{getopt, "-x a b", "[[a b] [b]]"},
		{getopt, "-x a -y b c", "[[a b c] [a c] [b c] [c]]"},
		{nested, "-y a x b -c", "[[a x b] [exec b -c]]"},
		{&Grammar{Valued: "--*"}, "--a --b c d", "[[d] [c d]]"},
	} {
		var got [][]string
		for _, reading := range Readings(strings.Fields(c.line), c.grammar) {
			got = append(got, reading.Operands)
		}
		if fmt.Sprint(got) != c.operands {
			t.Errorf("%q: got %v, want %s", c.line, got, c.operands)
		}
	}
}

func TestSomeReadingIsTheTrueOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	unlisted := func(most int) (words []string) {
		for i := range random.IntN(most + 1) {
			words = append(words, []string{"-z", "--zone"}[random.IntN(2)])
			if random.IntN(2) == 0 {
				words = append(words, fmt.Sprint("value", i))
			}
		}
		return words
	}
	for _, grammar := range []*Grammar{{}, {Valued: "--*"}, {Style: Words}, {Ordered: true, Own: 1}} {
		for i := range 300 {
			words := slices.Concat(unlisted(3), []string{"group"}, unlisted(3), []string{"verb"})
			if i%30 == 0 {
				words = append(unlisted(400), "group", "verb")
			}
			isTrue := func(p *Parsed) bool { return slices.Equal(p.Operands, []string{"group", "verb"}) }
			if !slices.ContainsFunc(Readings(words, grammar), isTrue) {
				t.Fatalf("no reading of %q under %+v has just the two operands", words, grammar)
			}
		}
	}
}
