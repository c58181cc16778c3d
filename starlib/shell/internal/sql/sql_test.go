package sql

import (
	"strings"
	"testing"
)

var standard = Syntax{Comments: []string{"--"}, Openers: []string{"begin"}}

var cases = []struct {
	text   string
	syntax Syntax
	want   string
}{
	{"a b; c.d 'e;f' -- g; h", standard, "a,b ; c.d,'e;f'"},
	{"a/* ; */b /*!5 c */", standard, "a,b,c"},
	{"a (b c d e) (1=1)", standard, "b,c,d,e ; 1,=,1 ; a,(),(1 = 1)"},
	{"a $x$;$x$; DO $$ BEGIN b; END $$", standard, "a,' ; DO ; b ; END"},
	{`a 'b\'; c`, standard, `a,'b\' ; c`},
	{`a 'b\'; c'`, Syntax{Backslash: true}, `a,'b\'; c'`},
	{"\\i a.sql\n.mode csv\nb", standard, `\i,a.sql ; .mode,csv ; b`},
	{"a \"b c\"\nd", Syntax{Lines: true}, "a,b c ; d"},
	{"use a drop b", Syntax{Verbs: []string{"use", "drop"}}, "use,a ; drop,b"},
}

func TestSplit(t *testing.T) {
	for _, c := range cases {
		var statements []string
		Split(c.text, c.syntax, func(s Statement) { statements = append(statements, strings.Join(s.Words, ",")) })
		if got := strings.Join(statements, " ; "); got != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}

func FuzzSplit(f *testing.F) {
	for _, c := range cases {
		f.Add(c.text, c.syntax.Lines, c.syntax.Backslash)
	}
	f.Fuzz(func(t *testing.T, text string, lines, backslash bool) {
		syntax := standard
		syntax.Lines, syntax.Backslash = lines, backslash
		Split(text, syntax, func(s Statement) {
			if len(s.Words) == 0 || !strings.Contains(text, s.Text) {
				t.Fatalf("%q is no statement of the text", s)
			}
		})
	})
}
