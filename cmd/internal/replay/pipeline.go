package replay

import (
	"errors"
	"runtime"

	"github.com/focus-guard/focus-guard/cmd/internal/replay/recording"
)

const (
	// maxWorkers bounds the sessions that are in memory at once.
	maxWorkers = 6
	// maxWaiting is how many results may wait for a long session before them.
	maxWaiting = 64
)

// result is what became of a session, or of a source that could not be read.
type result struct {
	// edited is nil without --against.
	current, edited *outcome
	err             error
	// done is how many bytes of all the sources have then been played.
	done int64
}

var errUnwanted = errors.New("no more sessions are wanted")

// playAll reads and plays sessions on several cores, and takes their results in order.
func (r *run) playAll(sources []recording.Source) (err error) {
	queue, unwanted := make(chan chan result, maxWaiting), make(chan struct{})
	workers := make(chan struct{}, min(runtime.GOMAXPROCS(0), maxWorkers))
	go func() {
		defer close(queue)
		r.feed(sources, func(work func() result) error {
			slot := make(chan result, 1)
			select {
			case queue <- slot:
				workers <- struct{}{}
				go func() {
					slot <- work()
					<-workers
				}()
				return nil
			case <-unwanted:
				return errUnwanted
			}
		})
	}()
	for slot := range queue {
		if played := <-slot; err == nil {
			if err = r.take(played); err != nil {
				close(unwanted)
			}
		}
	}
	return err
}

func (r *run) feed(sources []recording.Source, start func(work func() result) error) {
	var total int64
	for _, source := range sources {
		total += source.Size
		done := total
		err := source.Read(&r.counts, func(session recording.Session) error {
			if len(session.Steps) == 0 {
				return nil
			}
			return start(func() result { return r.play(session, done-int64(session.Ahead*float64(source.Size))) })
		})
		if err == errUnwanted || err != nil && start(func() result { return result{err: err, done: done} }) != nil {
			return
		}
	}
}

func (r *run) play(session recording.Session, done int64) result {
	played := result{current: r.current.play(session), done: done}
	if r.edited != nil {
		played.edited = r.edited.play(session)
	}
	return played
}
