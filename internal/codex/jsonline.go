package codex

import "unicode/utf8"

// maxLineBytes bounds a line that is long for any other reason than its strings.
const maxLineBytes = 4 << 20

// jsonLine collects one line of JSON in bounded memory, by dropping the end
// of each long string. An event holds a command's whole
// output, and encoding/json would hold all of that to decode it.
type jsonLine struct {
	// limit is how many characters of a string are kept, at least.
	limit int
	kept  []byte
	// longest is the length of the longest string, before it was shortened.
	longest int64
	// rejected is set for a line that is no object or does not fit.
	rejected bool

	inString bool
	length   int64
	// escaped is set after a backslash, and digits counts those of a \u still to come.
	escaped bool
	digits  int
}

func (l *jsonLine) add(data []byte) {
	if len(l.kept) == 0 && len(data) > 0 && data[0] != '{' {
		l.rejected = true
	}
	for _, b := range data {
		if l.rejected {
			return
		}
		if l.keeps(b) {
			l.kept = append(l.kept, b)
			l.rejected = len(l.kept) > maxLineBytes
		}
	}
}

func (l *jsonLine) keeps(b byte) bool {
	switch {
	case !l.inString:
		l.inString, l.length = b == '"', 0
		return true
	case l.escaped:
		l.escaped = false
		if b == 'u' {
			l.digits = 4
		}
	case l.digits > 0:
		l.digits--
	case b == '"':
		l.inString, l.longest = false, max(l.longest, l.length)
		return true
	case utf8.RuneStart(b):
		l.escaped = b == '\\'
		l.length++
	}
	return l.length <= l.room()
}

// room allows for characters written as two escapes, and for the names of
// keys and kinds when the limit is tiny.
func (l *jsonLine) room() int64 { return 2*int64(l.limit) + 64 }

func (l *jsonLine) shortened() bool { return l.longest > l.room() }

func (l *jsonLine) reset() { *l = jsonLine{limit: l.limit, kept: l.kept[:0]} }
