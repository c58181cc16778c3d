package replay

import (
	"errors"
	"runtime"

	"github.com/focus-guard/focus-guard/cmd/internal/replay/recording"
)

// maxWorkers bounds the sessions that are in memory at once.
const maxWorkers = 6

// result is what became of a session, or of a source that could not be read.
type result struct {
	// edited is nil without --against.
	current, edited *playing
	err             error
	// done is the size of the sources before this one.
	done int64
}

var errUnwanted = errors.New("no more sessions are wanted")

// playAll reads and plays sessions on several cores, and takes their results in order.
func (r *run) playAll(sources []recording.Source) (err error) {
	queue, unwanted := make(chan chan result, min(runtime.GOMAXPROCS(0), maxWorkers)), make(chan struct{})
	go func() {
		defer close(queue)
		r.feed(sources, func(work func() result) error {
			slot := make(chan result, 1)
			select {
			case queue <- slot:
				go func() { slot <- work() }()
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
		done := total
		total += source.Size
		err := source.Read(&r.counts, func(session recording.Session) error {
			if len(session.Steps) == 0 {
				return nil
			}
			return start(func() result { return r.play(session, done) })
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
