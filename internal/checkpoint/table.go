package checkpoint

import (
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/cespare/xxhash/v2"

	"github.com/focus-guard/focus-guard/internal/atomicfile"
	"github.com/focus-guard/focus-guard/internal/regularfile"
)

const (
	shardCount = 64
	// A batch of rows starts with its length and its checksum.
	batchHead = 4 + 8
	// Reading through a shard is quicker than indexing it, for this many keys.
	searchesBeforeIndex = 6
)

// table maps strings to strings, on disk. It is split into files that are only
// appended to, so that a file tool's step reads one small file and rewrites
// none.
type table struct {
	dir string
	// groupOf, if set, gives the part of a key that chooses its file.
	groupOf func(key string) string
	// With keepsRows, get gives the same row for a key each time. Any number of goroutines may get.
	keepsRows atomic.Bool
	shards    [shardCount]shard
}

type shard struct {
	mutex  sync.Mutex
	isRead bool
	// batches are the file's rows, the oldest first. rows indexes them once that is worth while.
	batches []fields
	rows    map[string]*row
	asked   int
	// stored counts the rows in the file, replaced ones too.
	stored  int
	isTorn  bool
	pending []byte
}

type row struct {
	value string
	// seen is for the caller's use.
	seen bool
}

func (t *table) file(number int) string { return filepath.Join(t.dir, strconv.Itoa(number)) }

func (t *table) numberOf(key string) int {
	if t.groupOf != nil {
		key = t.groupOf(key)
	}
	return int(xxhash.Sum64String(key) % shardCount)
}

func (t *table) shard(number int) *shard {
	s := &t.shards[number]
	if !s.isRead {
		data, _ := os.ReadFile(t.file(number))
		s.split(data)
	}
	return s
}

func (s *shard) split(data []byte) {
	for len(data) > batchHead {
		end := batchHead + int(binary.BigEndian.Uint32(data))
		if end > len(data) || binary.BigEndian.Uint64(data[4:]) != xxhash.Sum64(data[batchHead:end]) {
			break
		}
		// Nothing else holds the bytes, and a copy would double what every scan allocates.
		s.batches, data = append(s.batches, fields(unsafe.String(&data[0], end)[batchHead:])), data[end:]
	}
	s.isRead, s.isTorn = true, len(data) > 0
}

// each yields the rows in the order of their writing. A deleted one has no value.
func (s *shard) each(yield func(key, value string) bool) {
	for _, rest := range append(s.batches[:len(s.batches):len(s.batches)], fields(s.pending)) {
		for rest != "" {
			if !yield(rest.text(), rest.text()) {
				return
			}
		}
	}
}

func (s *shard) index() map[string]*row {
	if s.rows != nil {
		return s.rows
	}
	for range s.each {
		s.stored++
	}
	s.rows = make(map[string]*row, s.stored)
	all := make([]row, 0, s.stored)
	for key, value := range s.each {
		all = append(all, row{value: value})
		if s.rows[key] = &all[len(all)-1]; value == "" {
			delete(s.rows, key)
		}
	}
	return s.rows
}

func (t *table) get(key string) *row {
	number := t.numberOf(key)
	t.shards[number].mutex.Lock()
	defer t.shards[number].mutex.Unlock()
	s := t.shard(number)
	if s.rows != nil || s.asked >= searchesBeforeIndex || t.keepsRows.Load() {
		return s.index()[key]
	}
	s.asked++
	last := ""
	for other, value := range s.each {
		if other == key {
			last = value
		}
	}
	if last == "" {
		return nil
	}
	return &row{value: last}
}

// put deletes the key if value is "".
func (t *table) put(key, value string) {
	s := t.shard(t.numberOf(key))
	if s.pending = appendText(appendText(s.pending, key), value); s.rows == nil {
		return
	}
	s.stored++
	if s.rows[key] = (&row{value: value}); value == "" {
		delete(s.rows, key)
	}
}

func (t *table) all(yield func(string, *row) bool) {
	inParallel(shardCount, func(number int) { t.shard(number).index() })
	t.indexed(yield)
}

// indexed is all for just the files that have been indexed so far.
func (t *table) indexed(yield func(string, *row) bool) {
	for number := range t.shards {
		for key, r := range t.shards[number].rows {
			if !yield(key, r) {
				return
			}
		}
	}
}

func (t *table) flush() (err error) {
	for number := range t.shards {
		if s := &t.shards[number]; len(s.pending) > 0 {
			failure := s.write(t.file(number))
			if errors.Is(failure, os.ErrNotExist) && os.MkdirAll(t.dir, 0o700) == nil {
				failure = s.write(t.file(number))
			}
			err, s.batches, s.pending = errors.Join(err, failure), append(s.batches, fields(s.pending)), nil
		}
	}
	return err
}

func (s *shard) write(name string) error {
	if !s.isTorn && s.stored <= len(s.rows)*5/4+32 {
		return regularfile.Append(name, batchOf(s.pending))
	}
	var rows []byte
	for key, r := range s.index() {
		rows = appendText(appendText(rows, key), r.value)
	}
	s.stored, s.isTorn = len(s.rows), false
	return atomicfile.Write(name, batchOf(rows), 0o600)
}

func batchOf(rows []byte) []byte {
	batch := binary.BigEndian.AppendUint32(make([]byte, 0, batchHead+len(rows)), uint32(len(rows)))
	return append(binary.BigEndian.AppendUint64(batch, xxhash.Sum64(rows)), rows...)
}

func appendText(data []byte, text string) []byte {
	return append(binary.AppendUvarint(data, uint64(len(text))), text...)
}

func appendNumbers(data []byte, numbers ...uint64) []byte {
	for _, number := range numbers {
		data = binary.AppendUvarint(data, number)
	}
	return data
}

// fields reads back what appendText and appendNumbers wrote.
type fields string

func (f *fields) number() uint64 {
	if first := (*f)[0]; first < 0x80 {
		*f = (*f)[1:]
		return uint64(first)
	}
	number, width := binary.Uvarint(unsafe.Slice(unsafe.StringData(string(*f)), len(*f)))
	*f = (*f)[width:]
	return number
}

func (f *fields) text() string {
	length := f.number()
	text := (*f)[:length]
	*f = (*f)[length:]
	return string(text)
}

func threads() int { return min(runtime.GOMAXPROCS(0), 8) }

// inParallel calls do with each number below count, in about that order.
func inParallel(count int, do func(int)) {
	var next atomic.Int64
	work := func() {
		for at := int(next.Add(1)) - 1; at < count; at = int(next.Add(1)) - 1 {
			do(at)
		}
	}
	var workers sync.WaitGroup
	for range min(threads(), count) - 1 {
		workers.Go(work)
	}
	work()
	workers.Wait()
}
