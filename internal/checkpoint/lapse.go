package checkpoint

import (
	"context"
	"errors"
	"os"
	"slices"
)

// Cause is why a session's calls are given up.
type Cause string

// The causes besides any other, such as a closing.
const (
	// NewTask also stops following the session's background jobs.
	NewTask Cause = "new-task"
	// Declined says that the person refused a call at the host's dialog, so that it never ran.
	Declined Cause = "declined"
)

// Lapse gives up a session's calls that have not reported back.
func (s *Store) Lapse(ctx context.Context, session string, cause Cause) error {
	isDue := func(step *openStep) bool { return step.Session == session && step.State != lapsed }
	return s.withOpenSteps(ctx, isDue, func(scan *scan, due []*openStep) error {
		var err error
		if cause != Declined {
			err = scan.run(scopeOf(due))
		}
		for _, step := range due {
			if step.State == running {
				err = errors.Join(err, s.setState(step, lapsed))
			} else if cause == NewTask {
				err = errors.Join(err, os.Remove(s.fileOf(step)))
			}
		}
		return err
	})
}

// Refresh lets the open steps hear of what has changed so far, before a history is read.
func (s *Store) Refresh(ctx context.Context) error {
	return s.withOpenSteps(ctx, func(*openStep) bool { return true }, func(scan *scan, all []*openStep) error {
		return scan.run(scopeOf(all))
	})
}

func scopeOf(steps []*openStep) (area scope) {
	for _, step := range steps {
		area = area.with(step.scope)
	}
	return area
}

// withOpenSteps takes the lock only if some are due.
func (s *Store) withOpenSteps(
	ctx context.Context, isDue func(*openStep) bool, do func(*scan, []*openStep) error,
) error {
	if !slices.ContainsFunc(s.openSteps(), isDue) {
		return nil
	}
	release, err := s.lock(ctx)
	if err != nil {
		return err
	}
	defer release()
	scan := s.newScan(ctx)
	return do(scan, slices.DeleteFunc(slices.Clone(scan.listeners), func(step *openStep) bool { return !isDue(step) }))
}
