package git

import (
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"
)

// IsBlob reports whether id is the id of content, in a repository of SHA-1 or of SHA-256 objects.
func IsBlob(id string, content []byte) bool {
	hash := sha1.New()
	if len(id) == 2*sha256.Size {
		hash = sha256.New()
	}
	fmt.Fprintf(hash, "blob %d\x00", len(content))
	hash.Write(content)
	return hex.EncodeToString(hash.Sum(nil)) == id
}

// Blob returns the content that the repository around dir has under id.
func Blob(ctx context.Context, dir, id string) ([]byte, error) {
	content, err := Run(ctx, dir, "cat-file", "blob", id)
	return []byte(content), err
}

// OnlyOn counts the commits that no other branch, tag or remote has.
func OnlyOn(ctx context.Context, dir, branch string) (int, error) {
	count, err := Run(ctx, dir, "rev-list", "--count", "refs/heads/"+branch,
		"--not", "--exclude="+branch, "--branches", "--tags", "--remotes", "--")
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(strings.TrimSpace(count))
}

// Stashes returns the tracked files that each stash changes, the newest first.
func Stashes(ctx context.Context, dir string) (stashes [][]string, err error) {
	ids, err := Run(ctx, dir, "rev-list", "--walk-reflogs", "refs/stash", "--")
	for _, id := range strings.Fields(ids) {
		names, err := Run(ctx, dir, "diff-tree", "-r", "-z", "--name-only", id+"^", id)
		if err != nil {
			return nil, err
		}
		stashes = append(stashes, Records(names))
	}
	return stashes, err
}
