package text

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/starlib"
)

// places looks for many beginnings at once, which a loop in Starlark would do too slowly for every call's output.
func places(
	_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
) (starlark.Value, error) {
	var s string
	var starts starlib.Strings
	var limit int
	if err := starlark.UnpackPositionalArgs(b.Name(), args, kwargs, 3, &s, &starts, &limit); err != nil {
		return nil, err
	}
	// The starts are chained by a hash of their first two bytes. An index here is one more than that in starts.
	var first [1 << 12]int32
	next := make([]int32, len(starts)+1)
	for i, start := range slices.Backward(starts) {
		if len(start) >= 2 {
			next[i+1], first[pair(start)] = first[pair(start)], int32(i+1)
		}
	}
	var found []starlark.Value
	for at := 0; at+1 < len(s) && len(found) < limit; at++ {
		for i := first[pair(s[at:])]; i > 0 && len(found) < limit && beginsWord(s, at); i = next[i] {
			if strings.HasPrefix(s[at:], starts[i-1]) {
				found = append(found, starlark.Tuple{starlark.String(starts[i-1]), starlark.MakeInt(at)})
			}
		}
	}
	return starlark.NewList(found), nil
}

func pair(s string) int { return int(s[0]%64)<<6 | int(s[1]%64) }

// beginsWord takes an escape such as JSON's \n for a gap between words.
func beginsWord(s string, at int) bool {
	return at == 0 || !isAlphanumeric(s[at]) || !isAlphanumeric(s[at-1]) || at > 1 && s[at-2] == '\\'
}

func isAlphanumeric(c byte) bool {
	return '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}
