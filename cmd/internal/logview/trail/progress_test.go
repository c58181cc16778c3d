package trail

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestProgressIsShownOnlyOnLongWork(t *testing.T) {
	for terminal, want := range map[bool]string{
		false: "3\n",
		true:  eraseLine + "1" + eraseLine + "2" + eraseLine + "3" + eraseLine + "4" + eraseLine,
	} {
		var out strings.Builder
		now := time.Now()
		p := NewProgress(&out)
		if terminal {
			p.next = now.Add(quietStart)
		}
		p.terminal, p.now = terminal, func() time.Time { return now }
		for done := range 5 {
			p.Update(func() string { return fmt.Sprint(done) })
			now = now.Add(2 * time.Second)
		}
		if p.Clear(); out.String() != want {
			t.Errorf("terminal %v: got %q, want %q", terminal, out.String(), want)
		}
	}
}
