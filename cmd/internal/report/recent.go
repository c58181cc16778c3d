package report

import (
	"slices"
	"sort"
	"time"
)

// A log may hold millions of records, so nothing here keeps them all.

// recentLimit is how many records apart a cause and its effect may be, at least, and still be joined.
const recentLimit = 5000

// recent is a map that forgets what was put long ago.
type recent[K comparable, V any] struct{ newer, older map[K]V }

func (r *recent[K, V]) get(key K) V {
	if value, found := r.newer[key]; found {
		return value
	}
	return r.older[key]
}

func (r *recent[K, V]) put(key K, value V) {
	if r.newer == nil || len(r.newer) == recentLimit {
		r.newer, r.older = map[K]V{}, r.newer
	}
	r.newer[key] = value
}

// newest keeps the items that began last, and counts the others.
type newest[T interface{ Start() time.Time }] struct {
	limit int
	items []T // oldest first
	Older int
}

// add returns the item that no longer has room, if there is one.
func (n *newest[T]) add(item T) (dropped T, full bool) {
	at := sort.Search(len(n.items), func(i int) bool { return n.items[i].Start().After(item.Start()) })
	if n.items = slices.Insert(n.items, at, item); len(n.items) <= n.limit {
		return dropped, false
	}
	dropped = n.items[0]
	n.items, n.Older = slices.Delete(n.items, 0, 1), n.Older+1
	return dropped, true
}

// Shown returns the items, newest first.
func (n *newest[T]) Shown() []T {
	shown := slices.Clone(n.items)
	slices.Reverse(shown)
	return shown
}
