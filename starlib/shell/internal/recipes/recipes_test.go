package recipes

import (
	"strings"
	"testing"
)

type planCase struct{ text, words, steps string }

var makeCases = []planCase{
	{"all: b\n\t@one\nb:\n\t-two \\\n\tthree\nc:\n\tfour", "", "two \\\n\tthree ; one"},
	{".DEFAULT_GOAL := c\na:\n\tone\nc: ; two $@", "", "two c"},
	{"\uFEFFA = x\r\na:\r\n\tone $(A) $$B $(C)\r\n", "a", "one x $B ${C}"},
	{"A ?= x\nA += y\nB := $(A:x=z)\na:\n\tone $(B)", "a", "one z y"},
	{"A = x\na:\n\tone $(A)", "a A=y", "one y"},
	{"a: A = x\na: b\nb:\n\tone $(A)", "a", "one x"},
	{"a:\nifeq ($(A),x)\n\tone\nelse ifdef B\n\ttwo\nelse\n\tthree\nendif\n\tfour", "a", "three ; four"},
	{"a:\nifeq ($(A),x)\n\tone\nelse\n\ttwo\nendif", "a A=x", "one"},
	{"a:\nifneq ($(shell os),x)\n\tone\nelse\n\ttwo\nendif", "a", "os ; one ; two"},
	{"define F\n@one $(1)\ntwo\nendef\na:\n\t$(call F,x)", "a", "one x ; two"},
	{"a:\n\tone $(foreach d,x y,$(d)/z) $(addprefix p/,q r)", "a", "one x/z y/z p/q p/r"},
	{"to-%: %.c\n\tone $* $<\n%:\n\ttwo", "to-x", "one x x.c ; two"},
	{"include other\n-include missing\na: included", "a", "from other"},
	{"a:\n\t$(Q)one # b\n\t$(SUDO) two", "a", "one # b ; ${SUDO} two"},
	{".ONESHELL:\na:\n\tone\n\ttwo", "a", "one\ntwo"},
	{"A = $(A) x\na: a b\n\tone $(A)\nb: a", "a", "one  x"},
	{"R := $(shell pwd -P)\na:\n\tone $(addsuffix /x,$(R))", "a", "pwd -P ; one $( pwd -P)/x"},
}

var justCases = []planCase{
	{"a: b && c\n  @one\nb:\n  two\nc:\n  three\nd:\n  four", "", "two ; three ; one"},
	{"d := 'x' / \"y\" + 'z'\na p q='r:s' *t:\n  one {{d}} {{ p }} {{q}} {{t}}", "a 1", "one x/yz 1 r:s"},
	{"d := 'x'\na p:\n  one {{d}} {{p}}\nb:\n  two", "d=y a 1 b", "one y 1 ; two"},
	{"alias x := a\n[private]\n@a: (b 'p')\nb q:\n  one {{q}}", "x", "one p"},
	{"a:\r\n  #!/bin/sh\r\n  if b; then\r\n\r\n    c\r\n  fi\r\n", "a", "#!/bin/sh\nif b; then\n  c\nfi"},
	{"set shell := ['sh']\nexport v := `now`\na:\n  one {{env('A', 'b')}} {{f()}}", "a", "now ; one b ${_}"},
	{"import 'other'\nmod sub 'other'", "included", "from other"},
	{"mod sub 'other'", "sub::included", "just --justfile 'other' included"},
}

func plan(runner func(Request) Plan, text, words string) Plan {
	other := func(name string) (string, bool) { return "included:\n\tfrom other", name == "other" }
	return runner(Request{Text: text, Words: strings.Fields(words), Include: other})
}

func check(t *testing.T, runner func(Request) Plan, cases []planCase) {
	for _, c := range cases {
		p := plan(runner, c.text, c.words)
		var texts []string
		for _, step := range p.Steps {
			texts = append(texts, step.Text)
		}
		if got := strings.Join(texts, " ; "); got != c.steps || p.Cut {
			t.Errorf("%q for %q\n got %q, cut %v\nwant %q", c.text, c.words, got, p.Cut, c.steps)
		}
	}
}

func TestMake(t *testing.T) { check(t, Make, makeCases) }
func TestJust(t *testing.T) { check(t, Just, justCases) }

func TestGrowthIsCut(t *testing.T) {
	if !plan(Make, "A := x\n"+strings.Repeat("A := $(A)$(A)\n", 64), "").Cut {
		t.Error("a variable that doubles was read to the end")
	}
	if !plan(Just, "a p:  (a p+p)", "a x").Cut {
		t.Error("a recipe that calls itself was read to the end")
	}
}

func FuzzPlans(f *testing.F) {
	for _, c := range append(makeCases, justCases...) {
		f.Add(c.text, c.words)
	}
	f.Fuzz(func(t *testing.T, text, words string) {
		if len(plan(Make, text, words).Steps) > maxSteps || len(plan(Just, text, words).Steps) > maxSteps {
			t.Fatal("too many steps")
		}
	})
}
