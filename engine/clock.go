package engine

import (
	"strconv"
	"time"

	"github.com/focus-guard/focus-guard/engine/internal/session"
)

const (
	// clockSlack allows for the small corrections of a healthy clock.
	clockSlack = 5 * time.Second
	// clockGrain spares most events a write.
	clockGrain = time.Minute
)

// noteClock counts each time that the clock is seen to have stepped back. How
// much time really passed across such a step cannot be known.
func noteClock(s *session.Session, now time.Time) {
	latest, _ := strconv.ParseInt(s.Fact("clock"), 10, 64)
	elapsed := now.Sub(time.UnixMilli(latest))
	if elapsed < -clockSlack {
		s.SetFact("clock-steps", strconv.Itoa(clockSteps(s)+1))
	}
	if elapsed < -clockSlack || elapsed >= clockGrain {
		s.SetFact("clock", strconv.FormatInt(now.UnixMilli(), 10))
	}
}

func clockSteps(s *session.Session) int {
	steps, _ := strconv.Atoi(s.Fact("clock-steps"))
	return steps
}
