package session

import (
	"fmt"

	"github.com/cespare/xxhash/v2"
)

// shardEntries bounds what one lookup reads, however large its store.
const shardEntries = 128

// Store is a keyed collection that forgets its oldest entries.
type Store struct {
	session *Session
	prefix  string
	shards  int
	// perShard allows for keys that spread unevenly.
	perShard int
}

// Store returns the collection of that name, which keeps about limit entries.
func (s *Session) Store(name string, limit int) Store {
	shards := (limit + shardEntries - 1) / shardEntries
	perShard := limit
	if shards > 1 {
		perShard = limit / shards * 5 / 4
	}
	return Store{s, "store-" + hashed(name), shards, perShard}
}

func (st Store) shard(index int) string { return fmt.Sprintf("%s-%d", st.prefix, index) }

func (st Store) shardOf(key string) string {
	return st.shard(int(xxhash.Sum64String(key) % uint64(st.shards)))
}

// Get returns the value of key, or "".
func (st Store) Get(key string) string { return st.session.get(st.shardOf(key), key) }

// Put sets key, as Session.Put does.
func (st Store) Put(key, value string) {
	st.session.changes = append(st.session.changes, change{putEntry, st.shardOf(key), st.perShard, Entry{key, value}})
}

// Entries returns all that the store holds, in no useful order.
func (st Store) Entries() (entries []Entry) {
	for index := range st.shards {
		changes, emptied := st.session.pending(st.shard(index))
		saved := &keyFile{}
		if !emptied {
			saved = st.session.file(st.shard(index))
			content := Entry{Value: string(saved.lines)}
			st.session.noteReading(reading{file: st.shard(index), Entry: content, whole: true})
		}
		entries = append(entries, saved.entries(changes)...)
	}
	return entries
}

// Clear empties the store.
func (st Store) Clear() {
	for index := range st.shards {
		st.session.changes = append(st.session.changes, change{operation: removeFile, file: st.shard(index)})
	}
}
