package replay

import (
	"strings"
	"testing"
	"time"
)

func TestProgressIsShownOnlyOnLongWork(t *testing.T) {
	for terminal, want := range map[bool]string{
		false: "Replaying: 75%, 3 sessions, 120 calls\n",
		true: eraseLine + "Replaying: 25%, 1 session, 40 calls" + eraseLine + "Replaying: 50%, 2 sessions, 80 calls" +
			eraseLine + "Replaying: 75%, 3 sessions, 120 calls" + eraseLine,
	} {
		var out strings.Builder
		now := time.Now()
		p := progress{out: &out, terminal: terminal, now: func() time.Time { return now }, size: 4}
		for ; p.done < p.size; p.done++ {
			p.update(&totals{Sessions: int(p.done), Calls: 40 * int(p.done)})
			now = now.Add(2 * time.Second)
		}
		if p.clear(); out.String() != want {
			t.Errorf("terminal %v: got %q, want %q", terminal, out.String(), want)
		}
	}
}
