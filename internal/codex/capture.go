package codex

import (
	"strings"
	"unicode/utf8"
)

// Excerpt is as much of a text as was kept. It is valid UTF-8.
type Excerpt struct {
	Text string `json:"text"`
	// Length counts the characters of the whole text.
	Length int64 `json:"length"`
}

// head keeps the first limit characters written to it.
type head struct {
	limit  int
	kept   []byte
	length int64
}

func (h *head) Write(data []byte) (int, error) {
	room := h.limit*utf8.UTFMax - len(h.kept)
	h.kept = append(h.kept, data[:min(room, len(data))]...)
	h.length += characters(data)
	return len(data), nil
}

func (h *head) excerpt() Excerpt {
	return Excerpt{Text: firstChars(string(h.kept), h.limit), Length: h.length}
}

// tail keeps the last limit characters written to it.
type tail struct {
	limit  int
	kept   []byte
	length int64
}

func (t *tail) Write(data []byte) (int, error) {
	t.kept = append(t.kept, data...)
	t.length += characters(data)
	// Sliding only at twice the need keeps the copying linear.
	if need := t.limit * utf8.UTFMax; len(t.kept) > 2*need {
		t.kept = append(t.kept[:0], t.kept[len(t.kept)-need:]...)
	}
	return len(data), nil
}

func (t *tail) excerpt() Excerpt {
	text := []rune(string(t.kept))
	return Excerpt{Text: string(text[max(0, len(text)-t.limit):]), Length: t.length}
}

// characters counts first bytes, so that it does not matter where a pipe splits a text.
func characters(data []byte) (count int64) {
	for _, b := range data {
		if utf8.RuneStart(b) {
			count++
		}
	}
	return count
}

func firstChars(text string, limit int) string {
	for i := range text {
		if limit--; limit < 0 {
			text = text[:i]
			break
		}
	}
	return strings.ToValidUTF8(text, string(utf8.RuneError))
}
