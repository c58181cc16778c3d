package cache

import (
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"maps"
	"slices"

	"github.com/cespare/xxhash/v2"
)

// An archive is the cache file: a header, pages of an index, and the blobs.
// Every part has its own checksum, so that an event reads and verifies only
// what it uses. A flipped bit in bytecode would otherwise change a verdict.
//
//	header  pageCount+1 offsets (4 bytes each), checksum
//	page    for each blob: hash of its name (8), offset (4), length (4); checksum
//	blob    content, checksum
const (
	pageCount    = 128
	checksumSize = 8
	headerSize   = (pageCount + 1) * 4
	entrySize    = 16
	bufferSize   = 12 << 10 // enough for nearly every blob
)

var (
	errDamaged = errors.New("the cache is damaged")
	order      = binary.LittleEndian
)

func pageOf(hash uint64) int { return int(hash >> 57) }

func sealed(out, part []byte) []byte {
	return order.AppendUint64(append(out, part...), xxhash.Sum64(part))
}

func encodeArchive(blobs map[string][]byte) []byte {
	names := slices.SortedFunc(maps.Keys(blobs), func(a, b string) int {
		return cmp.Compare(xxhash.Sum64String(a), xxhash.Sum64String(b))
	})
	pagesStart := headerSize + checksumSize
	blobsStart := pagesStart + len(names)*entrySize + pageCount*checksumSize
	var entries [pageCount][]byte
	size := blobsStart
	for _, blob := range blobs {
		size += len(blob) + checksumSize
	}
	var header, pages []byte
	file := make([]byte, blobsStart, size)
	for _, name := range names {
		hash := xxhash.Sum64String(name)
		entry := order.AppendUint64(entries[pageOf(hash)], hash)
		entry = order.AppendUint32(entry, uint32(len(file)))
		entries[pageOf(hash)] = order.AppendUint32(entry, uint32(len(blobs[name])))
		file = sealed(file, blobs[name])
	}
	for _, page := range entries {
		header = order.AppendUint32(header, uint32(pagesStart+len(pages)))
		pages = sealed(pages, page)
	}
	header = order.AppendUint32(header, uint32(blobsStart))
	copy(file, append(sealed(nil, header), pages...))
	return file
}

// Archive is an open cache file.
type Archive struct {
	file   io.ReaderAt
	header []byte
	// buffer holds the latest page or blob. Fresh memory for each would cost a hook a page fault or two.
	buffer []byte
}

func openArchive(file io.ReaderAt) (*Archive, error) {
	a := &Archive{file: file, buffer: make([]byte, bufferSize)}
	var err error
	a.header, err = a.read(nil, 0, headerSize)
	return a, err
}

// read uses buffer if the part fits in it.
func (a *Archive) read(buffer []byte, offset, length uint32) ([]byte, error) {
	size := int(length + checksumSize)
	part := slices.Grow(buffer[:0], size)[:size]
	n, _ := a.file.ReadAt(part, int64(offset))
	if n < len(part) || order.Uint64(part[length:]) != xxhash.Sum64(part[:length]) {
		return nil, errDamaged
	}
	return part[:length], nil
}

// Blob returns nil for a name that the archive lacks. The next call overwrites the bytes.
func (a *Archive) Blob(name string) ([]byte, error) {
	hash := xxhash.Sum64String(name)
	number := pageOf(hash)
	start, end := order.Uint32(a.header[number*4:]), order.Uint32(a.header[number*4+4:])
	page, err := a.read(a.buffer, start, end-start-checksumSize)
	if err != nil {
		return nil, err
	}
	for entry := range slices.Chunk(page, entrySize) {
		if order.Uint64(entry) == hash {
			return a.read(a.buffer, order.Uint32(entry[8:]), order.Uint32(entry[12:]))
		}
	}
	return nil, nil
}
