package rewind

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/focus-guard/focus-guard/internal/git"
)

// ErrTooLarge says that a step dropped more than may be kept.
var ErrTooLarge = errors.New("the dropped objects are too large")

// Dropped packs the commits, tags, stashes and staged contents that nothing
// refers to since the step, and that git may so collect. It returns nil if there are none.
func (c Change) Dropped(ctx context.Context, mostBytes int64) ([]byte, error) {
	var tips, staged []string
	for _, move := range c.Moves {
		switch id, isStash := strings.CutPrefix(move.Name, stash); {
		case move.Before == "":
		case isStash:
			tips = append(tips, id)
		case isRef(move.Name), move.Name == head && !isBranch(move.Before):
			tips = append(tips, move.Before)
		case strings.HasPrefix(move.Name, index):
			for _, entry := range lines(move.Before) {
				staged = append(staged, strings.Fields(entry)[1])
			}
		}
	}
	r := &repository{ctx: ctx, root: c.Root}
	if len(staged) > 0 && c.From != "" {
		staged = append(staged, "^"+c.From+"^{tree}")
	}
	objects := r.objects(tips, "--not", "--all") + r.objects(staged)
	if objects == "" {
		return nil, r.err
	}
	total := int64(0)
	for _, line := range lines(r.feed(objects, "cat-file", "--batch-check=%(objectsize:disk)")) {
		size, _ := strconv.ParseInt(line, 10, 64)
		total += size
	}
	if total > mostBytes {
		return nil, ErrTooLarge
	}
	pack := r.feed(objects, "pack-objects", "--stdout", "--quiet", "--window=0")
	return []byte(pack), r.err
}

// objects lists, one to a line, what ids lead to. A submodule's commit is missing here, and counts for nothing.
func (r *repository) objects(ids []string, options ...string) string {
	if len(ids) == 0 {
		return ""
	}
	args := []string{"rev-list", "--objects", "--no-object-names", "--missing=allow-any", "--ignore-missing", "--stdin"}
	return r.feed(strings.Join(ids, "\n")+"\n", append(args, options...)...)
}

// Unpack adds to the repository those objects of a pack from Dropped that it lacks.
func (c Change) Unpack(ctx context.Context, pack []byte) error {
	if git.Root(c.Root) != c.Root {
		return nil
	}
	_, err := (&repository{ctx: ctx, root: c.Root}).try(string(pack), nil, "unpack-objects", "-q")
	return err
}
