package session

import (
	"unicode"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"
)

// hashWords replaces each word of text by four characters that hold 20 bits of
// its hash: enough to find a quotation again, and too few to give a key back.
// Punctuation and line ends stay, and other white space goes. A Chinese
// character counts as a word, since nothing shows where its words end.
func hashWords(text string) string {
	out := make([]byte, 0, len(text))
	start := -1
	endWord := func(end int) {
		if start >= 0 {
			out, start = appendHash(out, text[start:end]), -1
		}
	}
	for at, r := range text {
		if isWordRune(r) {
			if start < 0 {
				start = at
			}
			continue
		}
		endWord(at)
		switch {
		case r == '\n' || r > ' ' && r < utf8.RuneSelf:
			out = append(out, byte(r))
		case r >= utf8.RuneSelf && !unicode.IsSpace(r):
			out = appendHash(out, string(r))
		}
	}
	endWord(len(text))
	return string(out)
}

func isWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
	}
	return unicode.IsLetter(r) && !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}

// appendHash begins with the only capital, so that no match starts inside a hash.
func appendHash(out []byte, word string) []byte {
	const digits = "0123456789abcdefghijklmnopqrstuvwxyz"
	sum := xxhash.Sum64String(word)
	out = append(out, byte('A'+sum%26))
	for range 3 {
		sum >>= 16
		out = append(out, digits[sum%36])
	}
	return out
}
