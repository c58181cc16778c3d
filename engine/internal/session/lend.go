package session

import (
	"errors"
	"time"
)

const (
	// longHold is far more than an ordinary event takes, and far less than another waits.
	longHold = 500 * time.Millisecond
	// maxLends ends a contest that a busy session would otherwise always win.
	maxLends = 3
)

// ErrOvertaken is how Save says that, while the lock was lent, another process
// changed something that this one had read. The session then has its lock again
// and no changes, and the work must be done afresh.
var ErrOvertaken = errors.New("another process changed the session meanwhile")

// reading is what the session saw of a file: one key's value, or all its lines.
type reading struct {
	file string
	Entry
	whole bool
}

// Lend gives the lock up until Save, so that slow work holds up no other agent.
func (s *Session) Lend() {
	if s.release != nil && s.lends < maxLends {
		s.release()
		s.release, s.lent = nil, true
		s.lends++
	}
}

// LendIfSlow lends a lock that has been held for long. It does so once only,
// since nothing says that a second attempt would be quicker.
func (s *Session) LendIfSlow() {
	if s.release != nil && s.lends == 0 && time.Since(s.locked) > longHold {
		s.Lend()
	}
}

// reclaim takes back a lent lock, and checks that all that was read still holds.
func (s *Session) reclaim() error {
	s.lent = false
	if err := s.lock(); err != nil {
		return err
	}
	readings := s.readings
	s.readings = nil
	for _, seen := range readings {
		if !s.stillHolds(seen) {
			s.changes = nil
			return ErrOvertaken
		}
	}
	return nil
}

func (s *Session) stillHolds(seen reading) bool {
	if seen.whole {
		return string(s.file(seen.file).lines) == seen.Value
	}
	return s.file(seen.file).get(seen.Key) == seen.Value
}
