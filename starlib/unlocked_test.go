package starlib

import "testing"

func TestWorkBesideTheRulesRunsOnceAndIsAwaitedUnlocked(t *testing.T) {
	unlocked, runs := make(chan struct{}), 0
	w := &World{Slow: &SlowWork{Unlock: func() { close(unlocked) }}}
	for range 2 {
		w.Beside("end", func() {
			<-unlocked
			runs++
		})
	}
	if w.Slow.Wait(); runs != 1 {
		t.Errorf("the work ran %d times", runs)
	}
}

func TestAPanicBesideTheRulesReachesWhoeverWaits(t *testing.T) {
	w := &World{Slow: &SlowWork{Unlock: func() {}}}
	w.Beside("end", func() { panic("broken") })
	defer func() {
		if cause := recover(); cause != "broken" {
			t.Errorf("recovered %v", cause)
		}
	}()
	w.Slow.Wait()
}
