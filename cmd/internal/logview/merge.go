package logview

import (
	"context"
	"errors"
	"io"
	"iter"
	"slices"
	"sync"
	"time"

	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
	"github.com/focus-guard/focus-guard/internal/audit"
)

type formatFunc func(trail.Log, audit.Entry, *trail.Event) string

// cursor holds the next line of one log.
type cursor struct {
	next func() (time.Time, string, bool)
	at   time.Time
	text string
}

func (c *cursor) advance() (more bool) {
	c.at, c.text, more = c.next()
	return more
}

var errNotWanted = errors.New("no more lines are wanted")

// printByTime merges the logs, each in its own order, holding one line of each.
// A log that cannot be read does not stop the others.
func printByTime(logs []trail.Log, reader *trail.Reader, format formatFunc, out io.Writer) (failures error) {
	var cursors []*cursor
	for _, log := range logs {
		next, stop := iter.Pull2(func(yield func(time.Time, string) bool) {
			err := reader.Read(log, func(entry audit.Entry, e *trail.Event) error {
				if !yield(e.Time, format(log, entry, e)) {
					return errNotWanted
				}
				return nil
			})
			if err != errNotWanted {
				failures = errors.Join(failures, err)
			}
		})
		defer stop()
		if c := (&cursor{next: next}); c.advance() {
			cursors = append(cursors, c)
		}
	}
	for len(cursors) > 0 {
		earliest := slices.MinFunc(cursors, func(a, b *cursor) int { return a.at.Compare(b.at) })
		if _, err := io.WriteString(out, earliest.text); err != nil {
			return err
		}
		if !earliest.advance() {
			cursors = slices.DeleteFunc(cursors, func(c *cursor) bool { return c == earliest })
		}
	}
	return failures
}

// followAll prints each log's lines as they come, until ctx ends or one log fails.
func followAll(ctx context.Context, logs []trail.Log, reader *trail.Reader, format formatFunc, out io.Writer) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	var turn sync.Mutex
	var followers sync.WaitGroup
	for _, log := range logs {
		show := reader.Visitor(log, func(entry audit.Entry, e *trail.Event) error {
			_, err := io.WriteString(out, format(log, entry, e))
			return err
		})
		followers.Go(func() {
			cancel(audit.Follow(ctx, log.Path, func(entry audit.Entry) error {
				turn.Lock()
				defer turn.Unlock()
				return show(entry)
			}))
		})
	}
	followers.Wait()
	return context.Cause(ctx)
}
