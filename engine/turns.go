package engine

import (
	"sync"
	"time"
)

// A long-lived engine decides few events at once. Among a hundred busy goroutines, the one that holds
// a file's lock would wait seconds for its next slice of time, and each would load the rules anew.
const (
	eventsAtOnce = 4
	// longestTurn is when a slow event stops counting, so that it holds up no other.
	longestTurn = 200 * time.Millisecond
)

// turns holds a token for each event that is running its rules. A nil one never makes anyone wait.
type turns chan struct{}

func (t turns) take() (end func()) {
	if t == nil {
		return func() {}
	}
	t <- struct{}{}
	leave := sync.OnceFunc(func() { <-t })
	slow := time.AfterFunc(longestTurn, leave)
	return func() {
		slow.Stop()
		leave()
	}
}
