package options

import (
	"fmt"
	"strings"
	"testing"
)

var (
	getopt = &Grammar{Valued: "-o --output", Attached: "-i", Plain: "--force", Abbreviates: true}
	nested = &Grammar{Valued: "-C", Sub: func(word string) (*Grammar, string) {
		if word == "x" {
			return &Grammar{Plain: "-C", Ordered: true}, "exec"
		}
		return nil, ""
	}}
	cases = []struct {
		grammar      *Grammar
		line, parsed string
	}{
		{getopt, "a -bo c d -oe -i.f --out g --h=i", "[-b= -o=c -o=e -i=.f --out=g --h=i] [a d]"},
		{getopt, "-a -- -b", "[-a=] [-b]"},
		{nested, "-C a x -C b -c", "[-C=a -C=] [exec b -c]"},
		{&Grammar{Valued: "--*", Plain: "--a"}, "--a b --c d --no-e f", "[--a= --c=d --no-e=] [b f]"},
		{&Grammar{Valued: "-c", Final: "-c"}, "-c a -b", "[-c=a] [-b]"},
		{&Grammar{Style: Words, Valued: "-var"}, "-ab --var c", "[-ab= --var=c] []"},
		{&Grammar{Style: PowerShell, Valued: "-Path"}, "-pa a -r:false b", "[-pa=a -r=false] [b]"},
		{&Grammar{Style: Slash}, "/s/q /srv/a /x:1", "[/s= /q= /x=1] [/srv/a]"},
	}
)

func TestParse(t *testing.T) {
	for _, c := range cases {
		p := Parse(strings.Fields(c.line), c.grammar)
		var flags []string
		for _, flag := range p.Flags {
			flags = append(flags, flag.Name+"="+flag.Value)
		}
		if got := fmt.Sprint(flags, p.Operands); got != c.parsed {
			t.Errorf("%q: got %s, want %s", c.line, got, c.parsed)
		}
	}
}

func TestHas(t *testing.T) {
	for line, want := range map[string]bool{
		"-an": true, "--dry": true, "--no-dry-run -n": true,
		"--dry-run=false": false, "-n --no-dry-run": false, "-on": false, "--force": false,
	} {
		if got := Parse(strings.Fields(line), getopt).Has("-n --dry-run --force-with-lease"); got != want {
			t.Errorf("%q: got %v", line, got)
		}
	}
}

func TestAfter(t *testing.T) {
	p := Parse([]string{"a", "Delete-B", "c"}, getopt)
	for phrase, want := range map[string]string{
		"a x|delete-*": "[c] true", "delete-*": "[] false", "... c": "[] true", "a * c d": "[] false",
	} {
		if rest, ok := p.After(phrase); fmt.Sprint(rest, ok) != want {
			t.Errorf("%q: got %v %v, want %s", phrase, rest, ok, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for i, c := range cases {
		f.Add(uint8(i), c.line)
	}
	f.Fuzz(func(t *testing.T, grammar uint8, line string) {
		words := strings.Split(line, " ")
		p := Parse(words, cases[int(grammar)%len(cases)].grammar)
		if len(p.Operands) > len(words) || p.Subcommands > len(p.Operands) {
			t.Fatalf("%q gives the operands %q", words, p.Operands)
		}
	})
}
