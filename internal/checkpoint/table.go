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
)

const (
	shardCount = 64
	// A batch of rows starts with its length and its checksum.
	batchHead = 4 + 8
)

// table maps strings to strings, on disk. It is split into files that are only
// appended to, so that a file tool's step reads one small file and rewrites
// none. Any number of goroutines may get, but only one may put.
type table struct {
	dir    string
	shards [shardCount]shard
}

type shard struct {
	load sync.Once
	rows map[string]*row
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

func (t *table) shardOf(key string) *shard { return t.shard(int(xxhash.Sum64String(key) % shardCount)) }

func (t *table) shard(number int) *shard {
	s := &t.shards[number]
	s.load.Do(func() {
		data, _ := os.ReadFile(t.file(number))
		s.decode(data)
	})
	return s
}

func (s *shard) decode(data []byte) {
	guess := len(data) / 100
	s.rows = make(map[string]*row, guess)
	spare := make([]row, 0, guess)
	for len(data) >= batchHead {
		end := batchHead + int(binary.BigEndian.Uint32(data))
		if end > len(data) || binary.BigEndian.Uint64(data[4:]) != xxhash.Sum64(data[batchHead:end]) {
			break
		}
		// Nothing else holds the bytes, and a copy would double what every scan allocates.
		for rest := fields(unsafe.String(&data[0], end)[batchHead:]); rest != ""; s.stored++ {
			key, value := rest.text(), rest.text()
			if value == "" {
				delete(s.rows, key)
				continue
			}
			spare = append(spare, row{value: value})
			s.rows[key] = &spare[len(spare)-1]
		}
		data = data[end:]
	}
	s.isTorn = len(data) > 0
}

func (t *table) get(key string) *row { return t.shardOf(key).rows[key] }

// put deletes the key if value is "".
func (t *table) put(key, value string) {
	s := t.shardOf(key)
	if s.rows[key] = (&row{value: value}); value == "" {
		delete(s.rows, key)
	}
	s.pending = appendText(appendText(s.pending, key), value)
	s.stored++
}

func (t *table) all(yield func(string, *row) bool) {
	for number := range shardCount {
		for key, r := range t.shard(number).rows {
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
			if errors.Is(failure, os.ErrNotExist) && os.Mkdir(t.dir, 0o700) == nil {
				failure = s.write(t.file(number))
			}
			err, s.pending = errors.Join(err, failure), nil
		}
	}
	return err
}

func (s *shard) write(name string) error {
	if !s.isTorn && s.stored <= 2*len(s.rows)+32 {
		return appendTo(name, batchOf(s.pending))
	}
	var rows []byte
	for key, r := range s.rows {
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
