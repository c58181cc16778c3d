package git

import "testing"

func TestMerge(t *testing.T) {
	if !Installed() {
		t.Skip("git is not installed")
	}
	for name, c := range map[string]struct{ base, ours, theirs, want string }{
		"other lines":     {"a\nb\nc\n", "a\nb\nC\n", "A\nb\nc\n", "A\nb\nC\n"},
		"CRLF and a BOM":  {"\ufeffa\r\nb\r\nc", "\ufeffa\r\nb\r\nC", "\ufeffA\r\nb\r\nc", "\ufeffA\r\nb\r\nC"},
		"saved as CRLF":   {"a\nb\nc\n", "a\r\nb\r\nC\r\n", "A\nb\nc\n", "A\r\nb\r\nC\r\n"},
		"saved as LF":     {"a\r\nb\r\nc\r\n", "a\nb\nC\n", "A\r\nb\r\nc\r\n", "A\nb\nC\n"},
		"already applied": {"a\nb\nc\n", "A\nb\nC\n", "A\nb\nc\n", "A\nb\nC\n"},
		"the same line":   {"a\n", "b\n", "c\n", ""},
		"no text":         {"a\x00\nb\nc\n", "a\x00\nb\nC\n", "A\x00\nb\nc\n", ""},
	} {
		got, ok, err := Merge(t.Context(), []byte(c.base), []byte(c.ours), []byte(c.theirs))
		if string(got) != c.want || ok != (c.want != "") || err != nil {
			t.Errorf("%s: got %q, %v, %v", name, got, ok, err)
		}
	}
}
