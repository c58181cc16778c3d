// Package text is the Starlark module text. Starlark's strings are bytes; these
// functions count and cut characters.
//
//	text.length(s)            the number of characters
//	text.cut(s, n)            at most n characters, the last being … if any were dropped
//	text.tail(s, n)           the last n characters
//	text.one_line(s)          s with each run of white space as one space
//	text.inert(s)             s with control characters spelt out, as in every message
//	text.has_han(s)           whether s holds a Chinese character
//	text.first_of(s, words)   the first of words that s contains, or None; case is
//	                          ignored, and a Latin word must stand alone
//	text.places(s, starts, n) the first n (start, byte offset) where one of starts, each of
//	                          two bytes or more, begins a word of s; in one pass
//	text.glob(pattern, s)     whether all of s matches; * stands for any text
//	text.hash(*strings)       a quick 64-bit hash, in hex
//	text.sha256(*strings)     a SHA-256 digest, in hex
//	text.base36(n)            n in base 36
//	text.local_time(ms)       epoch milliseconds as a person here reads the time
//	text.iso_time(ms)         epoch milliseconds as a UTC time
package text

import (
	"crypto/sha256"
	"encoding/hex"
	"hash"
	"io"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"
	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"github.com/focus-guard/focus-guard/internal/plaintext"
	"github.com/focus-guard/focus-guard/internal/wildcard"
	"github.com/focus-guard/focus-guard/starlib"
)

// Module returns the module text.
func Module() *starlarkstruct.Module {
	return starlib.NewModule("text", map[string]starlib.Func{
		"length":     starlib.Unary(length),
		"cut":        starlib.Binary(cut),
		"tail":       starlib.Binary(tail),
		"one_line":   starlib.Unary(oneLine),
		"inert":      starlib.Unary(func(s string) starlark.Value { return starlark.String(plaintext.Inert(s)) }),
		"has_han":    starlib.Unary(hasHan),
		"first_of":   starlib.Binary(firstOf),
		"places":     places,
		"glob":       starlib.Binary(glob),
		"hash":       digest(func() hash.Hash { return xxhash.New() }),
		"sha256":     digest(sha256.New),
		"base36":     starlib.Unary(base36),
		"iso_time":   starlib.Unary(isoTime),
		"local_time": starlib.Unary(localTime),
	})
}

func length(s string) starlark.Value { return starlark.MakeInt(utf8.RuneCountInString(s)) }

func cut(s string, limit int) starlark.Value {
	if limit <= 0 {
		return starlark.String("")
	}
	return starlark.String(plaintext.Cut(s, limit))
}

func tail(s string, count int) starlark.Value {
	start := len(s)
	for ; count > 0 && start > 0; count-- {
		_, size := utf8.DecodeLastRuneInString(s[:start])
		start -= size
	}
	return starlark.String(s[start:])
}

func oneLine(s string) starlark.Value { return starlark.String(strings.Join(strings.Fields(s), " ")) }

func hasHan(s string) starlark.Value {
	isHan := func(r rune) bool { return r >= utf8.RuneSelf && unicode.Is(unicode.Han, r) }
	return starlark.Bool(strings.ContainsFunc(s, isHan))
}

func firstOf(s string, words starlib.Strings) starlark.Value {
	s = strings.ToLower(s)
	for _, word := range words {
		if word != "" && containsWord(s, strings.ToLower(word)) {
			return starlark.String(word)
		}
	}
	return starlark.None
}

func containsWord(s, word string) bool {
	for from := 0; ; {
		offset := strings.Index(s[from:], word)
		if offset < 0 {
			return false
		}
		start := from + offset
		if !joined(s, start) && !joined(s, start+len(word)) {
			return true
		}
		from = start + 1
	}
}

// joined reports whether offset lies inside a Latin word.
func joined(s string, offset int) bool {
	return offset > 0 && offset < len(s) && isWordByte(s[offset-1]) && isWordByte(s[offset])
}

func isWordByte(c byte) bool { return c == '_' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' }

func glob(pattern, s string) starlark.Value { return starlark.Bool(wildcard.Match(pattern, s)) }

func digest(newHash func() hash.Hash) starlib.Func {
	return func(
		_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
	) (starlark.Value, error) {
		var parts starlib.Strings
		if err := starlark.UnpackPositionalArgs(b.Name(), starlark.Tuple{args}, kwargs, 1, &parts); err != nil {
			return nil, err
		}
		sum := newHash()
		for i, part := range parts {
			if i > 0 {
				sum.Write([]byte{0}) // so that ("ab", "c") and ("a", "bc") differ
			}
			io.WriteString(sum, part)
		}
		return starlark.String(hex.EncodeToString(sum.Sum(nil))), nil
	}
}

func base36(n int64) starlark.Value { return starlark.String(strconv.FormatInt(n, 36)) }

func localTime(ms int64) starlark.Value {
	return starlark.String(time.UnixMilli(ms).Format(time.DateTime))
}

func isoTime(ms int64) starlark.Value {
	return starlark.String(time.UnixMilli(ms).UTC().Format("2006-01-02T15:04:05.000Z"))
}
