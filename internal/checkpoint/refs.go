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

// saveDropped keeps what git may now collect. Where that fails, it lasts for as long as git keeps it.
func (s *Store) saveDropped(ctx context.Context, changes []rewind.Change) {
	v := s.openVault()
	defer v.close()
	for i, change := range changes {
		if pack, err := change.Dropped(ctx, s.FileBytes); err == nil && pack != nil {
			if id, err := v.saveBytes(pack); err == nil && v.flush() == nil {
				changes[i].Pack = id
			}
		}
	}
}

// restoreDropped gives git back what it has collected. Nothing refers to that until the plan is carried out.
func (p *Plan) restoreDropped(changes []rewind.Change) {
	for _, change := range changes {
		if pack, err := p.vault.content(change.Pack); err == nil {
			_ = change.Unpack(p.ctx, pack) // The plan names what is still missing.
		}
	}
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
