// Package disk is a recorded session's files, in memory: each as the recording
// first shows it, and then as the session's calls change it.
package disk

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"time"
)

// Disk holds files by their resolved paths.
type Disk struct {
	files map[string]*file
	// start is before the session's first event.
	start time.Time
	// lastRun is a moment within the latest command that may have changed any file.
	lastRun time.Time
	changes int
	// conflicts holds the names, as git printed them, of the files that are still in conflict.
	conflicts []string
}

type file struct {
	isDir, binary bool
	// text is as much of the content as is known, and all of it if exact is set.
	text  string
	exact bool
	// lines is 0 where it is not known.
	lines int
	// printed is what the last whole read showed, in its tool's layout.
	printed string
	// digest changes when the file does, and not when more of it is shown.
	digest               string
	born, modified, seen time.Time
	// leadsTo maps a digest and an edit to the digest after it.
	leadsTo map[string]string
}

// New returns a disk that holds only the given folders, for a session that began at start.
func New(start time.Time, folders ...string) *Disk {
	d := &Disk{files: map[string]*file{}, start: start.Add(-time.Hour)}
	for _, folder := range folders {
		d.makeFolder(folder, d.start)
	}
	return d
}

// ensure returns the file, which is made at the given time if it is not there.
func (d *Disk) ensure(name string, at time.Time) *file {
	if d.files[name] == nil {
		d.files[name] = &file{born: at}
		d.stamp(d.files[name], at)
		if parent := path.Dir(name); parent != name && parent != "." {
			d.makeFolder(parent, at)
		}
	}
	return d.files[name]
}

func (d *Disk) makeFolder(name string, at time.Time) { d.ensure(name, at).isDir = true }

// stamp marks the file as changed.
func (d *Disk) stamp(f *file, at time.Time) {
	d.changes++
	f.modified, f.seen, f.printed, f.digest = at, at, "", fmt.Sprint("change-", d.changes)
	if f.exact {
		f.digest = fmt.Sprintf("%x", sha256.Sum256([]byte(f.text)))
	}
}

func (d *Disk) write(name, text string, exact bool, at time.Time) {
	f := d.ensure(name, at)
	f.isDir, f.text, f.exact, f.lines = false, text, exact, 0
	d.stamp(f, at)
}

// tree returns name and all that lies below it, in order.
func (d *Disk) tree(name string) (names []string) {
	if f := d.files[name]; f == nil {
		return nil
	} else if !f.isDir {
		return []string{name}
	}
	prefix := strings.TrimSuffix(name, "/") + "/"
	for _, other := range slices.Sorted(maps.Keys(d.files)) {
		if other == name || strings.HasPrefix(other, prefix) {
			names = append(names, other)
		}
	}
	return names
}

func (d *Disk) remove(name string) {
	for _, gone := range d.tree(name) {
		delete(d.files, gone)
	}
}

func (d *Disk) move(from, to string, at time.Time) {
	moved := map[string]*file{}
	for _, name := range d.tree(from) {
		moved[to+name[len(from):]] = d.files[name]
		delete(d.files, name)
	}
	d.ensure(to, at)
	maps.Copy(d.files, moved)
}
