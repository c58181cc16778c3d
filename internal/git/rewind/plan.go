package rewind

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/focus-guard/focus-guard/internal/git"
)

// Reason is why something stays as it is.
type Reason string

// The reasons.
const (
	Since      Reason = "since"       // it is no longer where the steps left it
	Pushed     Reason = "pushed"      // a remote has it
	TagPushed  Reason = "tag-pushed"  // a tag on a commit that a remote has; git does not note which tags it pushed
	BuiltOn    Reason = "built-on"    // later commits, or a tag, rest on it
	CheckedOut Reason = "checked-out" // a checkout that stays is on this branch
	Gone       Reason = "gone"        // git no longer has what it would go back to
	OnlyCopy   Reason = "only-copy"   // a stash that holds files which are not put back
)

// Left is something that the steps changed and that stays.
type Left struct {
	Root string
	// Kind is head, branch, tag, stash, index or repository. Name is a short name, a stash's message or a path.
	Kind, Name string
	Why        Reason
	// By is the ref or the checkout that is the reason, if there is one.
	By string
}

// Rewind is what taking some steps back would do at this moment.
type Rewind struct {
	Actions []Action
	Left    []Left
	// Changes is what Apply does, for each repository. To plan with it is to redo.
	Changes []Change
	// Checkouts are the changes to working files that belong to commits which stay.
	Checkouts map[string][]Checkout

	plans []*plan
}

// Plan changes nothing. changes has the oldest first. filesLeft are the absolute
// paths of the working files that the steps changed and that will not be put back.
func Plan(ctx context.Context, changes []Change, filesLeft []string) (*Rewind, error) {
	byRoot := map[string][]Change{}
	for _, change := range withoutEchoes(changes) {
		if !change.Empty() {
			byRoot[change.Root] = append(byRoot[change.Root], change)
		}
	}
	whole := &Rewind{Checkouts: map[string][]Checkout{}}
	for _, root := range slices.Sorted(maps.Keys(byRoot)) {
		if git.Root(root) != root {
			whole.Left = append(whole.Left, Left{Root: root, Kind: "repository", Name: root, Why: Gone})
			continue
		}
		if err := Busy(root); err != nil {
			return nil, err
		}
		p := &plan{repository: repository{ctx: ctx, root: root}, steps: byRoot[root], filesLeft: filesLeft}
		change := p.make()
		whole.Actions = append(whole.Actions, p.actions(change)...)
		whole.Left = append(whole.Left, p.leftList()...)
		p.noteCheckouts(whole.Checkouts)
		if p.err != nil {
			return nil, p.err
		}
		if whole.plans = append(whole.plans, p); !change.Empty() {
			whole.Changes = append(whole.Changes, change)
		}
	}
	return whole, nil
}

// plan is the rewinding of one repository.
type plan struct {
	repository
	steps     []Change
	filesLeft []string

	now, back refs
	// whole holds each name's moves, the oldest first, and trails those of them that may be taken back.
	whole, trails map[string][]stepMove
	// elsewhere maps each branch that another worktree is on to that worktree.
	elsewhere values
	left      map[string]Left
	// staging is what happens to the index, and blobs the merged contents that it needs.
	staging []Move
	blobs   map[string][]byte
}

type stepMove struct {
	Move
	step int
}

func (p *plan) make() Change {
	p.options, p.err = git.Quiet(p.ctx, p.root)
	p.now, p.trails, p.left = p.refs(), map[string][]stepMove{}, map[string]Left{}
	for i, step := range p.steps {
		for _, move := range step.Moves {
			trail := p.trails[move.Name]
			// Steps that overlap see the same moves, the outer one as a whole.
			if at := slices.IndexFunc(trail, func(m stepMove) bool { return m.Before == move.Before }); at >= 0 &&
				trail[len(trail)-1].After != move.Before {
				trail = trail[:at]
			}
			p.trails[move.Name] = append(trail, stepMove{move, i})
		}
	}
	p.planRefs()
	p.planStashes()
	p.blobs = map[string][]byte{}
	p.planIndex()
	change := changeBetween(&p.repository, p.now, p.back)
	change.Moves = append(change.Moves, p.staging...)
	return change
}

// follow goes back along a trail from the value now, for as long as each move began where the one before it ended.
// It returns the value there, and the moves that lie before it.
func follow(trail []stepMove, now string) (string, []stepMove) {
	for len(trail) > 0 && trail[len(trail)-1].After == now {
		now, trail = trail[len(trail)-1].Before, trail[:len(trail)-1]
	}
	return now, trail
}

// isUndone reports whether a value is where its trail began, as after a rewinding that was cut short.
func isUndone(trail []stepMove, now string) bool { return len(trail) == 0 || trail[0].Before == now }

func (p *plan) leave(name string, why Reason, by string) {
	p.left[name] = Left{Root: p.root, Kind: kindOf(name), Name: p.label(name), Why: why, By: by}
}

// planRefs takes every name as far back as it goes. Whatever then has to stay may hold others back, so it starts again.
func (p *plan) planRefs() {
	p.whole, p.elsewhere = maps.Clone(p.trails), p.otherCheckouts()
	for again := true; again && p.err == nil; {
		p.back = refs{Values: maps.Clone(p.now.Values), Remotes: p.now.Remotes}
		taken := map[string][]stepMove{}
		for name, trail := range p.trails {
			if now := p.now.Values[name]; !strings.HasPrefix(name, index) && !isUndone(trail, now) {
				value, rest := follow(trail, now)
				p.back.Values.set(name, value)
				if value != now {
					taken[name] = trail[len(rest):]
				}
				if len(rest) > 0 && !strings.HasPrefix(name, upstream) {
					p.leaveMoved(name, rest[len(rest)-1].After, value)
				}
			}
		}
		again = false
		for _, name := range slices.Sorted(maps.Keys(taken)) {
			if count, why, by := p.obstacle(name, taken[name]); why != "" {
				p.leave(name, why, by)
				p.trails[name], again = taken[name][count:], true
			}
		}
	}
	p.matchUpstreams()
}

// leaveMoved says why a name has the value now, where a step left it at was.
func (p *plan) leaveMoved(name, was, now string) {
	switch _, isKnown := p.left[name]; {
	case isKnown:
	case p.elsewhere[name] != "":
		p.leave(name, CheckedOut, p.elsewhere[name])
	case isBranch(name) && was != "" && now != "" && p.holds([]string{now}, was):
		p.leave(name, BuiltOn, "")
	default:
		p.leave(name, Since, "")
	}
}

// matchUpstreams lets a branch's settings go back only where the branch itself does not have to stay.
func (p *plan) matchUpstreams() {
	for name := range p.trails {
		if strings.HasPrefix(name, upstream) && p.left[branchOf(name)].Why != "" {
			p.back.Values.set(name, p.now.Values[name])
		}
	}
}

func (p *plan) leftList() []Left {
	return slices.SortedFunc(maps.Values(p.left), func(a, b Left) int {
		return cmp.Or(strings.Compare(a.Kind, b.Kind), strings.Compare(a.Name, b.Name))
	})
}
