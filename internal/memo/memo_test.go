package memo

import "testing"

func TestAMapNeverOutweighsItsLimit(t *testing.T) {
	m := Map[int, int]{Limit: 100}
	for key := range 1000 {
		m.Put(key, -key, 30)
		if value, known := m.Get(key); !known || value != -key || len(m.entries) > 3 {
			t.Fatalf("after key %d it holds %v", key, m.entries)
		}
	}
	m.Put(-1, 1, 101)
	if _, known := m.Get(-1); known || len(m.entries) == 0 {
		t.Errorf("an entry over the limit was kept, or cost the others: %v", m.entries)
	}
}
