package git

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
)

// Merge applies to ours the change that leads from base to theirs, line by line.
// It is not ok if the two changes overlap, or if any of the three is no text.
func Merge(ctx context.Context, base, ours, theirs []byte) (merged []byte, ok bool, err error) {
	if ending := endingOf(ours); ending != "" && endingOf(base) != "" && endingOf(base) != ending {
		base, theirs = withEnding(base, ending), withEnding(theirs, ending) // An editor has converted every line.
	}
	dir, err := os.MkdirTemp("", "fg-merge-")
	if err != nil {
		return nil, false, err
	}
	defer os.RemoveAll(dir)
	for name, content := range map[string][]byte{"base": base, "ours": ours, "theirs": theirs} {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o600); err != nil {
			return nil, false, err
		}
	}
	printed, err := Output(ctx, Private(ctx, dir, "merge-file", "--stdout", "--quiet", "ours", "base", "theirs"))
	if _, refused := errors.AsType[*Error](err); refused {
		return nil, false, nil
	}
	return []byte(printed), err == nil, err
}

// endingOf returns the ending that all lines have, or "".
func endingOf(text []byte) string {
	switch lines, crlf := bytes.Count(text, []byte("\n")), bytes.Count(text, []byte("\r\n")); {
	case lines > 0 && crlf == lines:
		return "\r\n"
	case lines > 0 && crlf == 0:
		return "\n"
	}
	return ""
}

func withEnding(text []byte, ending string) []byte {
	return bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\n"), []byte(ending))
}
