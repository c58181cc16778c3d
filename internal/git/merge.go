package git

import (
	"context"
	"errors"
	"os"
	"path/filepath"
)

// Merge applies to ours the change that leads from base to theirs, line by line.
// It is not ok if the two changes overlap, or if any of the three is no text.
func Merge(ctx context.Context, base, ours, theirs []byte) (merged []byte, ok bool, err error) {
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
