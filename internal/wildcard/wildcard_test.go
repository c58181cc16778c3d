package wildcard

import "testing"

func TestMatch(t *testing.T) {
	for _, c := range []struct {
		pattern, text string
		want          bool
	}{
		{"", "", true},
		{"glm", "glm-5", false},
		{"*glm*", "provider/glm-5", true},
		{"git push origin *", "git push origin a/b", true},
		{"a*a", "a", false},
		{"a*b*c", "acb", false},
		{"[a]*", "[a] b", true},
	} {
		if got := Match(c.pattern, c.text); got != c.want {
			t.Errorf("Match(%q, %q) = %v", c.pattern, c.text, got)
		}
	}
}
