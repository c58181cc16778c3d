package posix

import (
	"strings"
	"testing"

	"github.com/focus-guard/focus-guard/starlib/shell/internal/flowtest"
)

var cases = map[string]string{
	`a 'b c' "d"e\ f ""`:               "a,b c,de f,",
	`a $X/b "$(c)" ~/d $HOME`:          "c ; a,${X}/b,${_},/home/me/d,/home/me",
	`x='b c'; a $x "$x" ${y:-d}`:       "a,b,c,b c,d",
	`x=(b 'c d'); a "${x[@]}" ${x[0]}`: "a,b,c d,b",
	`a {b,c}.d {1..99999999}`:          "a,b.d,c.d,${_}",
	`cd sub; (cd /; a); b`:             "cd,sub ; cd,/ @/work/sub ; a @/ ; b @/work/sub",
	`cd "$D"; a`:                       "cd,${D} ; a @${D}",
	`a >b 2>>c <d 2>&1`:                "a >b >>c <d",
	`echo b | a`:                       "echo,b ; a <<b\n",
	`printf '%s-' b c | a`:             "printf,%s-,b,c ; a <<b-c-",
	"x=1; a <<E\n$x \\$x\nE":           "a <<1 $x\n",
	"a <<'E'\n$(b)\nE":                 "a <<$(b)\n",
	"a <<E\nopen":                      "a <<open\n",
	`f() { a "$1"; }; g() { b; }; f c`: "a,c ; ",
	`for x in b c; do a $x; done`:      "a,b ; a,c",
	`x=b; if c; then x=d; fi; a $x`:    "c ; a,b ; a,d",
	"a; fi; b 'c d'\ne":                "a ; b,c d ; e",
	"a\r\nb \xff\r\n":                  "a ; b,\uFFFD",
	"if a <<E (\nbody\nE\nb":           "a,<<E <<body\n ; b",
	`$'\x61' $(echo b) $((1 + $(c)))`:  "echo,b ; c ; a,b,${_}",
}

func TestWalk(t *testing.T) { flowtest.Check(t, Walk, cases) }

func TestLimits(t *testing.T) {
	nest := func(open, close string, n int) string {
		return strings.Repeat(open, n) + "a" + strings.Repeat(close, n)
	}
	for _, c := range []struct{ name, text, limit string }{
		{"commands at the limit", strings.Repeat("a && ", 9999) + "a", ""},
		{"commands past it", strings.Repeat("a | ", 10000) + "a", "10,000"},
		{"substitutions at the limit", nest("a $(", ")", 32), ""},
		{"substitutions past it", nest("a $(", ")", 33), "32 nested"},
		{"a million substitutions", nest("$(", ")", 1<<20), "32 nested"},
		{"a million blocks", nest("{ ", ";}", 1<<20), "32 nested"},
		{"a million brackets in arithmetic", "((" + nest("(", ")", 1<<20) + "))", "32 nested"},
		{"a doubling variable", "x=ab;" + strings.Repeat("x=$x$x;", 64), "4 MiB"},
		{"multiplying braces", "a " + strings.Repeat("{b,c}", 60), ""},
		{"many lines that do not parse", strings.Repeat("if a\n", 300), ""},
	} {
		_, err := flowtest.Commands(Walk, c.text)
		if (err == nil) != (c.limit == "") || err != nil && !strings.Contains(err.Error(), c.limit) {
			t.Errorf("%s: got %v, want the limit %q", c.name, err, c.limit)
		}
	}
}

func FuzzWalk(f *testing.F) { flowtest.Fuzz(f, Walk, cases) }
