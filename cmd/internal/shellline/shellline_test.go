package shellline

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestSplitReadsWhatPeopleWrite(t *testing.T) {
	t.Setenv("HOME", "/h")
	t.Setenv("USERPROFILE", "/h")
	for line, want := range map[string][]string{
		`~/fg hook '~/x'`:          {"/h/fg", "hook", "~/x"},
		`"$HOME/a b"/fg c\ d "\n"`: {"/h/a b/fg", "c d", `\n`},
		`& 'C:\it''s\fg' 'hook'`:   {`C:\it's\fg`, "hook"},
		`fg hook && true`:          nil,
		`$(which fg) hook`:         nil,
	} {
		if got := Split(line); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestPowerShellHasFiveSingleQuotes(t *testing.T) {
	argv := []string{"a'b‘c’d‚e‛f"}
	got := PowerShellWords(argv)
	if want := "'a''b‘‘c’’d‚‚e‛‛f'"; got != want || !slices.Equal(Split("& "+got), argv) {
		t.Errorf("got %s, want %s; it splits into %q", got, want, Split("& "+got))
	}
}

func FuzzSplitUndoesJoin(f *testing.F) {
	for _, word := range []string{"plain", "张 三's home", "a\u3000b", `$x "y" \z`, "`'$", "~/x", "#", ""} {
		f.Add(word)
	}
	f.Fuzz(func(t *testing.T, word string) {
		Split(word)
		if !utf8.ValidString(word) || strings.ContainsAny(word, "\x00\r\n") {
			return
		}
		if argv := []string{"fg", word}; !slices.Equal(Split(Join(argv)), argv) {
			t.Errorf("%q came back as %q", argv, Split(Join(argv)))
		}
	})
}
