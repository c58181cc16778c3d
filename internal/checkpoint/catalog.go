package checkpoint

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"

	"github.com/cespare/xxhash/v2"

	"github.com/focus-guard/focus-guard/internal/atomicfile"
)

// catalog lists a root's paths, relative to it. It is binary because each task
// reads one that may have 100,000 entries.
type catalog struct {
	catalogHead
	entries map[string]Entry
}

type catalogHead struct {
	// Taken is when the look at the files began.
	Taken int64
	// Tree is "" while a first checkpoint is still being gathered.
	Tree string
	// Index is the state of the git index that Tree was written from.
	Index Entry
	// Rules identifies the policy by which files were left out.
	Rules string
	Count int
}

// vouchesFor reports whether a file is known, without reading it, to be as listed.
// A file stamped in the very tick of the look may have changed again unseen.
func (c *catalog) vouchesFor(listed, now Entry) bool {
	margin := int64(0)
	if listed.Changed%1e9 == 0 {
		margin = 2e9 // Some file systems count in seconds, or in pairs of them.
	}
	return listed.sameStamp(now) && listed.Changed < c.Taken-margin
}

const numbersPerEntry = 11

func (c *catalog) write(name string) error {
	c.Count = len(c.entries)
	data, err := json.Marshal(c.catalogHead)
	if err != nil {
		return err
	}
	data = append(append(make([]byte, 0, 128*(c.Count+4)), data...), '\n')
	for path, e := range c.entries {
		for _, number := range [numbersPerEntry]uint64{
			uint64(e.Kind), uint64(e.Mode), uint64(e.UID), uint64(e.GID), uint64(e.Size), uint64(e.Modified),
			uint64(e.Changed), e.Inode, uint64(len(path)), uint64(len(e.ID)), uint64(len(e.Unsaved)),
		} {
			data = binary.AppendUvarint(data, number)
		}
		data = append(append(append(data, path...), e.ID...), e.Unsaved...)
	}
	return atomicfile.Write(name, binary.BigEndian.AppendUint64(data, xxhash.Sum64(data)), 0o600)
}

func readCatalog(name string) (*catalog, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	c, end := &catalog{}, len(data)-8
	if end < 0 || binary.BigEndian.Uint64(data[end:]) != xxhash.Sum64(data[:end]) {
		return nil, fmt.Errorf("%s is damaged", name)
	}
	head, body, _ := bytes.Cut(data[:end], []byte("\n"))
	if err := json.Unmarshal(head, &c.catalogHead); err != nil {
		return nil, err
	}
	c.entries = make(map[string]Entry, c.Count)
	text, at := string(body), 0
	take := func(length uint64) string {
		at += int(length)
		return text[at-int(length) : at]
	}
	for range c.Count {
		var n [numbersPerEntry]uint64
		for i := range n {
			number, width := binary.Uvarint(body[at:])
			n[i], at = number, at+width
		}
		path, id, unsaved := take(n[8]), take(n[9]), take(n[10])
		c.entries[path] = Entry{
			Kind: Kind(n[0]), Mode: fs.FileMode(n[1]), UID: uint32(n[2]), GID: uint32(n[3]), Size: int64(n[4]),
			Modified: int64(n[5]), Changed: int64(n[6]), Inode: n[7], ID: id, Unsaved: Reason(unsaved),
		}
	}
	return c, nil
}
