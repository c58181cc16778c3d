package checkpoint

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"sync"

	"github.com/focus-guard/focus-guard/internal/regularfile"
)

const (
	packBytes   = 32 << 20
	bufferBytes = 1 << 20
)

// packs holds sealed chunks end to end in a few files, since a file for each
// would cost a first scan more than all its reading.
type packs struct {
	dir   string
	index *table
	// room returns how many more bytes the store may take.
	room func() int64

	mutex sync.Mutex
	// end is where the next chunk goes. Its pack is 0 until one has been added.
	end     place
	buffer  []byte
	added   int64
	failure error
	readers map[uint64]*os.File
}

type place struct{ pack, offset, length uint64 }

func (r *row) place() place {
	f := fields(r.value)
	return place{f.number(), f.number(), f.number()}
}

func (s *Store) openPacks() *packs {
	return &packs{
		dir: s.path("packs"), index: &table{dir: s.path("objects")}, readers: map[uint64]*os.File{},
		room: sync.OnceValue(func() int64 { return s.StoreBytes - sizeOf(s.path("packs")) - sizeOf(s.path("kept")) }),
	}
}

func (p *packs) file(pack uint64) string { return filepath.Join(p.dir, strconv.FormatUint(pack, 10)) }

// sizes returns the size of each pack, and the number of the last.
func (p *packs) sizes() (sizes map[uint64]uint64, last uint64) {
	sizes = map[uint64]uint64{}
	entries, _ := os.ReadDir(p.dir)
	for _, entry := range entries {
		if pack, err := strconv.ParseUint(entry.Name(), 10, 64); err == nil {
			sizes[pack], last = uint64(lstat(p.file(pack)).Size), max(last, pack)
		}
	}
	return sizes, last
}

func (p *packs) has(id []byte) bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.index.get(string(id)) != nil
}

func (p *packs) fail(err error) error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.failure == nil {
		p.failure = err
	}
	return Failed
}

// reserve takes bytes from the store's room, if it has them.
func (p *packs) reserve(bytes int64) bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.added+bytes > p.room() {
		return false
	}
	p.added += bytes
	return true
}

// add counts only once flush has succeeded.
func (p *packs) add(id, sealed []byte) error {
	if !p.reserve(int64(len(sealed))) {
		return Full
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.append(id, sealed); p.failure != nil {
		return Failed
	}
	return nil
}

func (p *packs) append(id, sealed []byte) {
	if p.end.pack == 0 {
		sizes, last := p.sizes()
		p.end = place{pack: max(last, 1), offset: sizes[last]}
	}
	if p.end.offset >= packBytes {
		p.write()
		p.end = place{pack: p.end.pack + 1}
	}
	p.index.put(string(id), string(appendNumbers(nil, p.end.pack, p.end.offset, uint64(len(sealed)))))
	p.end.offset += uint64(len(sealed))
	if p.buffer = append(p.buffer, sealed...); len(p.buffer) >= bufferBytes {
		p.write()
	}
}

func (p *packs) write() {
	if len(p.buffer) > 0 && p.failure == nil {
		p.failure = regularfile.Append(p.file(p.end.pack), p.buffer)
	}
	p.buffer = p.buffer[:0]
}

// flush writes the chunks before the index that points to them.
func (p *packs) flush() error {
	if p.write(); p.failure == nil {
		p.failure = p.index.flush()
	}
	return p.failure
}

func (p *packs) sealed(id []byte) ([]byte, error) {
	r := p.index.get(string(id))
	if r == nil {
		return nil, Damaged
	}
	at := r.place()
	if p.readers[at.pack] == nil {
		file, err := os.Open(p.file(at.pack))
		if err != nil {
			return nil, err
		}
		p.readers[at.pack] = file
	}
	sealed := make([]byte, at.length)
	_, err := p.readers[at.pack].ReadAt(sealed, int64(at.offset))
	return sealed, err
}

func (p *packs) close() {
	for _, file := range p.readers {
		file.Close()
	}
	clear(p.readers)
}

// collect forgets every chunk but the live ones, and rewrites the packs that
// are then a quarter empty. A kill leaves each live chunk in one pack or two.
func (p *packs) collect(ctx context.Context, live map[string]bool) error {
	held, used := map[uint64][]string{}, map[uint64]uint64{}
	for id, r := range p.index.all {
		if at := r.place(); live[id] {
			held[at.pack], used[at.pack] = append(held[at.pack], id), used[at.pack]+at.length
		} else {
			p.index.put(id, "")
		}
	}
	sizes, last := p.sizes()
	p.end = place{pack: last + 1}
	err := p.flush()
	for pack, size := range sizes {
		if err != nil || ctx.Err() != nil || used[pack] > size/4*3 {
			continue
		}
		for _, id := range held[pack] {
			sealed, failure := p.sealed([]byte(id))
			if failure == nil {
				p.append([]byte(id), sealed)
			} else if !errors.Is(failure, io.EOF) {
				return failure
			}
		}
		if p.close(); p.flush() == nil {
			os.Remove(p.file(pack))
		}
		err = p.failure
	}
	return err
}
