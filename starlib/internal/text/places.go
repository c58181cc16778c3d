package text

import (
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
	var followers [256]uint64 // for each first byte, its second bytes modulo 64
	for _, start := range starts {
		if len(start) >= 2 {
			followers[start[0]] |= 1 << (start[1] % 64)
		}
	}
	var found []starlark.Value
	for at := 0; at+1 < len(s) && len(found) < limit; at++ {
		if followers[s[at]]&(1<<(s[at+1]%64)) == 0 || !beginsWord(s, at) {
			continue
		}
		for _, start := range starts {
			if len(start) >= 2 && start[0] == s[at] && len(found) < limit && strings.HasPrefix(s[at:], start) {
				found = append(found, starlark.Tuple{starlark.String(start), starlark.MakeInt(at)})
			}
		}
	}
	return starlark.NewList(found), nil
}

// beginsWord takes an escape such as JSON's \n for a gap between words.
func beginsWord(s string, at int) bool {
	return at == 0 || !isAlphanumeric(s[at]) || !isAlphanumeric(s[at-1]) || at > 1 && s[at-2] == '\\'
}

func isAlphanumeric(c byte) bool {
	return '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}
