package checkpoint

import (
	"io/fs"
	"strings"
)

// catalog holds every path as it was last seen. What is not in it, and lies in
// a folder that was looked into, was not there.
type catalog struct{ *table }

// openCatalog keeps the paths of a folder in one file, since a walk needs them together or not at all.
func (s *Store) openCatalog() catalog {
	folderOf := func(name string) string { return name[:strings.LastIndexByte(name, '/')+1] }
	return catalog{&table{dir: s.path("catalog"), groupOf: folderOf}}
}

func (c catalog) set(name string, e Entry) {
	racy := uint64(0)
	if e.Racy {
		racy = 1
	}
	data := appendNumbers(make([]byte, 0, 96), uint64(e.Kind), uint64(e.Mode), uint64(e.UID), uint64(e.GID),
		uint64(e.Size), uint64(e.Modified), uint64(e.Changed), e.Inode, racy)
	c.put(name, string(appendText(appendText(data, e.ID), string(e.Unsaved))))
}

// entry is Absent for no row.
func (r *row) entry() Entry {
	if r == nil {
		return Entry{}
	}
	f := fields(r.value)
	return Entry{
		Kind: Kind(f.number()), Mode: fs.FileMode(f.number()), UID: uint32(f.number()), GID: uint32(f.number()),
		Size: int64(f.number()), Modified: int64(f.number()), Changed: int64(f.number()), Inode: f.number(),
		Racy: f.number() == 1, ID: f.text(), Unsaved: Reason(f.text()),
	}
}

// past is what a catalog knows of a folder's contents.
type past struct {
	// isKnown says that whatever has no row was not there.
	isKnown bool
	// closed is the folder itself or the nearest above it, if any, that was not looked into.
	closed string
}

// pasts remembers its answers, so it serves only until the catalog changes.
type pasts struct {
	catalog
	known map[string]past
}

func (p pasts) of(dir string) past {
	found, isCached := p.known[dir]
	if isCached {
		return found
	}
	if dir != parent(dir) {
		found = p.of(parent(dir))
	}
	if r := p.get(dir); r.entry().isClosed() {
		found = past{closed: dir}
	} else if r != nil {
		found.isKnown = true
	}
	p.known[dir] = found
	return found
}
