package plaintext

import (
	"bytes"
	"encoding/json"
	"io"
)

// PrintJSON writes value as a line of JSON that leaves <, > and & readable.
func PrintJSON(out io.Writer, value any) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// JSON returns that line, or nothing for a value that JSON cannot hold.
func JSON(value any) []byte {
	var out bytes.Buffer
	PrintJSON(&out, value)
	return out.Bytes()
}

// Cut shortens s to limit characters, the last of them an ellipsis.
func Cut(s string, limit int) string {
	count, last := 0, 0
	for offset := range s {
		if count == limit {
			return s[:last] + "…"
		}
		count, last = count+1, offset
	}
	return s
}
