// Package memo remembers results under keys that come from outside, such as the
// words of commands, without growing for as long as the process lives.
package memo

// Map holds entries up to a total weight, and starts afresh when that is
// reached: what is in use soon returns. It is not safe for concurrent use.
type Map[K comparable, V any] struct {
	// Limit is the weight that the entries may have together.
	Limit int

	entries map[K]V
	weight  int
}

// Get returns what Put has remembered, if it is still there.
func (m *Map[K, V]) Get(key K) (V, bool) {
	value, known := m.entries[key]
	return value, known
}

// Put remembers value, unless it alone is over the limit.
func (m *Map[K, V]) Put(key K, value V, weight int) {
	if weight > m.Limit {
		return
	}
	if m.entries == nil || m.weight+weight > m.Limit {
		m.entries, m.weight = map[K]V{}, 0
	}
	m.entries[key] = value
	m.weight += weight
}
