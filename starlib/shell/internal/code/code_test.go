package code

import (
	"fmt"
	"strings"
	"testing"
)

var syntaxes = []Syntax{
	{Comments: []string{"#"}, Quotes: []string{`"""`, `"`, "'"}, Definers: []string{"def"}, Temporary: []string{"tmp"}},
	{Comments: []string{"//", "/*"}, Quotes: []string{`"`, "'", "`"}, Holes: []string{"${"}, Patterns: true},
	{
		Comments: []string{"#"}, Quotes: []string{`"`, "'"}, Runs: []string{"`", "qx"}, Words: []string{"q"},
		BareCalls: true, Patterns: true,
	},
}

const python, javascript, perl = 0, 1, 2

var cases = []struct {
	language     int
	source, want string
}{
	{python, `m.f("a" + 'b', ["c", x], k=True)`, "m.f[ab c ${_}]map[k:true]"},
	{python, "# f(1)\n'f(2)'\n\"\"\"\nf(3)\"\"\"\ndef f(x): pass", ""},
	{python, "from m import f as g\nx = 'a'\nx += 'b'\ng(f'{x}/{y}')", "f[ab/${_}]map[]"},
	{python, "def g(x):\n  f(x)\ng('a')", "f[${_}]map[] f[a]map[]"},
	{python, "for x in ['a', 'b']: f(x)", "f[${_}]map[] f[a]map[] f[b]map[]"},
	{python, "Path('a').f(' '.join(['b', 'c']))", "Path.f[b c]map[self:a]"},
	{python, "d = m.tmp(prefix='a')\nf(d, os.path.join(d, 'b'), Path(d) / 'c')",
		"f[/tmp/${mktemp.name} /tmp/${mktemp.name}/b /tmp/${mktemp.name}/c]map[]"},
	{python, "d = tmp()\nf(os.path.join(d, '/b'), dirname(d))\nd = 'a'\nf(d)", "f[${_} ${_}]map[] f[a]map[]"},
	{javascript, "require('m').f('a', {k: true}) /* f(1) */", "m.f[a]map[k:true self:m]"},
	{javascript, "x = /f('/; `${f(1)}`; m['f'](2)", "f[2]map[] f[1]map[]"},
	{perl, "f 'a', q(b); `c`; s/`d`/e/", "f[a b]map[] `[c]map[]"},
}

func TestCalls(t *testing.T) {
	for _, c := range cases {
		var calls []string
		wanted := func(name string) bool { return name == "f" || name == ShellString }
		Calls(c.source, syntaxes[c.language], wanted, func(call Call) {
			calls = append(calls, fmt.Sprintf("%s%v%v", call.Name, call.Args, call.Keywords))
		})
		if got := strings.Join(calls, " "); got != c.want {
			t.Errorf("%q: got %q, want %q", c.source, got, c.want)
		}
	}
}

func FuzzCalls(f *testing.F) {
	for _, c := range cases {
		f.Add(uint8(c.language), c.source)
	}
	f.Fuzz(func(t *testing.T, language uint8, source string) {
		Calls(source, syntaxes[int(language)%len(syntaxes)], func(string) bool { return true }, func(call Call) {
			if !strings.Contains(source, call.Text) {
				t.Fatalf("%q is not in the source", call.Text)
			}
		})
	})
}
