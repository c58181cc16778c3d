package checkpoint

import (
	"encoding/binary"

	"github.com/cespare/xxhash/v2"
)

// A listing is a hash of a folder's stamps and its files', noted when the catalog
// had them all saved as they were. Stamps never recur, so while a folder gives the
// same listing a scan need not read its part of the catalog. That is most folders.

// child is one name in a folder.
type child struct {
	name string
	Entry
}

func listingOf(folder Entry, children []child) string {
	var hash xxhash.Digest
	hash.Reset()
	add := func(e Entry) {
		var stamp [5 * 8]byte
		for i, number := range [...]uint64{
			uint64(e.Kind)<<32 | uint64(e.Mode), uint64(e.Size), uint64(e.Modified), uint64(e.Changed), e.Inode,
		} {
			binary.LittleEndian.PutUint64(stamp[8*i:], number)
		}
		hash.Write(stamp[:])
	}
	add(folder)
	for _, c := range children {
		if hash.WriteString(c.name); c.Kind != Folder {
			add(c.Entry)
		}
	}
	return string(hash.Sum(nil))
}

func (s *Store) openListings() *table {
	return &table{dir: s.path("catalog", "listings"), groupOf: func(string) string { return "" }}
}

// writeCatalog goes in an order in which a kill leaves no listing that promises more than the catalog has.
func (s *scan) writeCatalog() error {
	for _, seen := range s.found {
		if seen.keepsRow || seen.hasRow && seen.now == seen.was && seen.now.Kind != Absent {
			continue
		}
		if seen.was.Kind == Folder && s.listings.get(seen.name) != nil {
			s.listings.put(seen.name, "")
		}
		if seen.now.Kind == Absent && !s.starts[seen.name] {
			s.catalog.put(seen.name, "")
		} else if !seen.hasRow || seen.now != seen.was {
			s.catalog.set(seen.name, seen.now)
		}
	}
	if err := s.listings.flush(); err != nil {
		return err
	}
	if err := s.catalog.flush(); err != nil {
		return err
	}
	for folder, listing := range s.listed {
		if listing != "" {
			s.listings.put(folder, listing)
		}
	}
	return s.listings.flush()
}

// isAsListed reports whether this scan found that a folder had not changed.
func (s *scan) isAsListed(folder string) bool {
	listing, found := s.listed[folder]
	return found && listing == ""
}

// findGone adds what the catalog has in the folders that were walked, and the walks did not find.
func (s *scan) findGone() {
	// The walks have read the rows of each folder that changed, but not of one that has gone.
	needsAll := false
	for _, seen := range s.found {
		needsAll = needsAll || seen.was.Kind == Folder && seen.now.Kind != Folder
	}
	add := func(name string, r *row) bool {
		if r.seen || s.starts[name] || s.isAsListed(parent(name)) || s.isAsListed(name) {
			return true
		}
		if was := r.entry(); was.Kind != Absent && s.wasWalked(name) {
			s.found = append(s.found, &sighting{name: name, was: was, hasRow: true})
			r.seen, needsAll = true, needsAll || was.Kind == Folder
		}
		return true
	}
	if s.catalog.indexed(add); needsAll {
		s.catalog.all(add)
	}
}
