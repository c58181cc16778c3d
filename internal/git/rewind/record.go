package rewind

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/focus-guard/focus-guard/internal/atomicfile"
	"github.com/focus-guard/focus-guard/internal/git"
	"github.com/focus-guard/focus-guard/internal/newest"
)

// keptSnapshots bounds a Recorder's folder, for each checkout and each of the two kinds.
const keptSnapshots = 8

// ErrForgotten says that the repository changed so often during a step that its start is no longer known.
var ErrForgotten = errors.New("the state of git before this step is no longer known")

// Recorder keeps in Dir the latest states of the repositories that it was shown.
// It starts git only for a state that it has not seen. Several processes may share it.
type Recorder struct{ Dir string }

// Mark names the state of a repository. It is zero where there is none.
type Mark struct {
	Root  string `json:"root,omitempty"`
	Refs  string `json:"refs,omitempty"`
	Index string `json:"index,omitempty"`
}

// Begin notes the state of the checkout around dir.
func (rec Recorder) Begin(ctx context.Context, dir string) (Mark, error) {
	mark := markOf(git.Root(dir))
	if mark.Root == "" {
		return mark, nil
	}
	if err := rec.keep(ctx, mark); err != nil {
		return Mark{}, err
	}
	return mark, nil
}

// End returns what has changed since mark.
func (rec Recorder) End(ctx context.Context, mark Mark) (Change, error) {
	if mark.Root == "" || git.Root(mark.Root) != mark.Root {
		return Change{}, nil
	}
	now := markOf(mark.Root)
	if now == mark {
		return Change{}, nil
	}
	before, err := rec.readRefs(mark)
	if err := cmp.Or(err, rec.keep(ctx, now)); err != nil {
		return Change{}, err
	}
	after, err := rec.readRefs(now)
	if err != nil {
		return Change{}, err
	}
	r := &repository{ctx: ctx, root: mark.Root}
	change := changeBetween(r, before, after)
	change.Moves = withoutLoneUpstreams(change.Moves)
	for i, move := range change.Moves {
		if strings.HasPrefix(move.Name, tags) {
			change.Moves[i].Ahead = move.After != ""
		}
	}
	if now.Index != mark.Index {
		change.Moves = append(change.Moves, indexMoves(rec.readIndex(r, mark), rec.readIndex(r, now))...)
	}
	if change.Empty() || r.err != nil {
		return Change{}, r.err
	}
	return change, nil
}

func (rec Recorder) file(mark Mark, kind, stamp string) string {
	return filepath.Join(rec.Dir, digest(mark.Root)+"-"+kind+"-"+stamp, kind)
}

func (rec Recorder) keep(ctx context.Context, mark Mark) error {
	err := keepSnapshot(rec.file(mark, "refs", mark.Refs), func(file string) error {
		r := &repository{ctx: ctx, root: mark.Root}
		data, err := json.Marshal(r.refs())
		if err := cmp.Or(r.err, err); err != nil {
			return err
		}
		return atomicfile.Write(file, data, 0o600)
	})
	if err != nil || mark.Index == "" {
		return err
	}
	return keepSnapshot(rec.file(mark, "index", mark.Index), func(file string) error {
		// Git replaces its index and never writes into it, so a link is as good as a copy.
		source := indexFile(mark.Root)
		if os.Link(source, file) == nil {
			return nil
		}
		data, err := os.ReadFile(source)
		if err != nil {
			return err
		}
		return atomicfile.Write(file, data, 0o600)
	})
}

// keepSnapshot dates the folder and not the file, whose time may be the index's own.
func keepSnapshot(file string, write func(file string) error) error {
	dir := filepath.Dir(file)
	if _, err := os.Stat(file); err == nil {
		return os.Chtimes(dir, time.Now(), time.Now())
	}
	kind := strings.TrimRight(filepath.Base(dir), "0123456789abcdef")
	newest.Keep(filepath.Dir(dir), keptSnapshots-1, func(name string) bool { return strings.HasPrefix(name, kind) })
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	return write(file)
}

func (rec Recorder) readRefs(mark Mark) (state refs, err error) {
	data, err := os.ReadFile(rec.file(mark, "refs", mark.Refs))
	if err != nil || json.Unmarshal(data, &state) != nil {
		return state, ErrForgotten
	}
	return state, nil
}

func (rec Recorder) readIndex(r *repository, mark Mark) []string {
	if mark.Index == "" {
		return nil
	}
	file, _ := filepath.Abs(rec.file(mark, "index", mark.Index))
	if _, err := os.Stat(file); err != nil {
		r.err = ErrForgotten // Git would take it for an empty one.
	}
	return r.listIndex(file)
}
