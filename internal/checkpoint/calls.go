package checkpoint

import (
	"math"
	"slices"

	"github.com/focus-guard/focus-guard/internal/filemeta"
)

// A checkpoint shows what changed, but not who changed it. So a task notes when
// each of its calls ran, and a change is the task's if its time falls in one.

// Reach says what a call may change besides the paths that it names.
type Reach string

// The reaches.
const (
	// Named is a file tool's: nothing else.
	Named Reach = "named"
	// Brief is that of a command whose targets are known: anything, but only while it runs.
	Brief Reach = "brief"
	// Unknown is that of any other program: anything, until things have settled.
	Unknown Reach = "unknown"
	// Background is that of a call that leaves a job running: anything, for the rest of the task.
	Background Reach = "background"
)

// mark is a line of a task's calls: a call's start, its end, or with no Key a closing.
type mark struct {
	At    int64  `json:"at"`
	Key   string `json:"key,omitempty"`
	Reach Reach  `json:"reach,omitempty"`
	Paths []Path `json:"paths,omitempty"`
	Moves []move `json:"moves,omitempty"`
}

// move keeps the age of what is moved, which it loses on the way to another disk.
type move struct {
	To   Path  `json:"to"`
	Born int64 `json:"born"`
}

// Enter notes that the call known by key is about to run. moves maps destinations to sources.
func (t *Task) Enter(key string, reach Reach, paths []string, moves map[string]string) error {
	m := mark{Key: key, Reach: reach}
	for to, from := range moves {
		m.Moves = append(m.Moves, move{Path(to), born(from)})
	}
	for _, name := range paths {
		m.Paths = append(m.Paths, Path(name))
	}
	return t.note(m)
}

// Leave notes that it has ended. With "" it notes a closing, which ends every call.
func (t *Task) Leave(key string) error { return ignoreMissing(t.note(mark{Key: key})) }

func (t *Task) note(m mark) error {
	log, err := openLog(t.file("calls"))
	if err != nil {
		return err
	}
	defer log.Close()
	from, until, err := filemeta.Now(log)
	if err != nil {
		return err
	}
	if m.At = until; m.Reach != "" {
		m.At = from
	}
	return appendLines(log, m)
}

// span is a call that ran from At until end, and whose effects may have arrived until settled.
type span struct {
	mark
	end, settled int64
}

type spans []span

// spans reads the task's calls. With live set, the task is known to be going on at this moment.
func (t *Task) spans(live bool) (all spans) {
	lastSign := int64(0)
	for _, m := range readLines[mark](t.file("calls")) {
		lastSign = max(lastSign, m.At)
		if m.Reach != "" {
			all = append(all, span{mark: m})
			continue
		}
		// Only the latest call of a key can have run this long. The others never reported back.
		latest := m.Key != ""
		for i := len(all) - 1; i >= 0; i-- {
			if call := &all[i]; call.end == 0 && (m.Key == "" || call.Key == m.Key) {
				if call.end = m.At; !latest {
					call.end = min(m.At, call.At+int64(t.LongestCall))
				}
				latest = false
			}
		}
	}
	if live {
		lastSign = math.MaxInt64
	}
	for i := range all {
		call := &all[i]
		if call.end == 0 {
			call.end = call.At + int64(t.LongestCall)
		}
		if call.settled = min(call.end+int64(t.Settle), lastSign); call.Reach == Background {
			call.settled = lastSign
		}
	}
	return all
}

// claim is how surely a change was made by one of some calls.
type claim int

const (
	unclaimed claim = iota
	settling
	during
	duringAndNamed
)

// names is also true of a folder that had to be made for a named path.
func (call span) names(name string) bool {
	return slices.ContainsFunc(call.Paths, func(named Path) bool {
		return within(name, string(named)) || within(string(named), name)
	})
}

func (all spans) claim(name string, at int64) (best claim) {
	for _, call := range all {
		if at < call.At || at >= max(call.end, call.settled) {
			continue
		}
		switch named := call.names(name); {
		case at < call.end && named:
			return duringAndNamed
		case at < call.end && call.Reach != Named:
			best = during
		case named || call.Reach == Unknown || call.Reach == Background:
			best = max(best, settling)
		}
	}
	return best
}

// couldClaim is for a change, such as a delete, of which only the latest possible time is known.
func (all spans) couldClaim(name string, latest int64) (best claim) {
	for _, call := range all {
		switch {
		case call.At > latest:
		case call.names(name):
			return duringAndNamed
		case call.Reach != Named:
			best = during
		}
	}
	return best
}

// rivals returns the calls of other sessions' tasks that were active while this one was.
func (t *Task) rivals(own spans) (all spans) {
	info, _ := t.Info()
	if len(own) == 0 {
		return nil
	}
	for _, other := range t.Tasks() {
		if other.lastActive().UnixNano() < own[0].At {
			break
		}
		if theirs, err := other.Info(); err == nil && theirs.Session != info.Session && !theirs.Delegated {
			calls := other.spans(false)
			all = append(all, slices.DeleteFunc(calls, func(call span) bool { return call.end < own[0].At })...)
		}
	}
	return all
}
