package checkpoint

import (
	"context"

	"github.com/focus-guard/focus-guard/internal/git/rewind"
)

func (s *Store) recorder() rewind.Recorder { return rewind.Recorder{Dir: s.path("git")} }

func (s *Store) markRepositories(ctx context.Context, roots []Path) (marks []rewind.Mark) {
	for _, root := range roots {
		// Files are saved even where git's state cannot be read.
		if mark, err := s.recorder().Begin(ctx, string(root)); err == nil && mark.Root != "" {
			marks = append(marks, mark)
		}
	}
	return marks
}

// noteGit adds what has moved since the marks. Where that cannot be told, the repository is a gap.
func (e *ending) noteGit(ctx context.Context, recorder rewind.Recorder, marks []rewind.Mark) {
	for _, mark := range marks {
		if change, err := recorder.End(ctx, mark); err != nil {
			e.Gaps = append(e.Gaps, Left{Path(join(mark.Root, ".git")), Unreadable})
		} else if !change.Empty() {
			e.Git = append(e.Git, change)
		}
	}
}
