package checkpoint

import "fmt"

// past is all that a task knows of the files before it changed them.
type past struct {
	roots  []pastRoot
	saved  map[string]saved
	doubts map[string]bool
	calls  spans
}

type pastRoot struct {
	path string
	// taken may be later than the catalog's own time, if nothing had changed since.
	taken int64
	*catalog
}

func (t *Task) past(live bool) (*past, error) {
	p := &past{calls: t.spans(live)}
	p.saved, p.doubts = t.savedFiles()
	for _, outcome := range t.checkpoints() {
		c, err := readCatalog(t.file("files-" + keyOf(string(outcome.Root))))
		if err != nil {
			return nil, fmt.Errorf("the checkpoint of %s cannot be read: %w", outcome.Root, err)
		}
		p.roots = append(p.roots, pastRoot{string(outcome.Root), outcome.Taken, c})
	}
	return p, nil
}

// before returns a path's state before the task, and since when that held. The
// time is 0 if the state is not known.
func (p *past) before(name string) (Entry, int64) {
	listed, taken := p.inCheckpoint(name)
	if line, found := p.saved[name]; found {
		madeByTask := taken != 0 && listed.Kind == Absent && p.calls.claim(name, line.Changed) != unclaimed
		if !madeByTask {
			return line.Entry, line.At
		}
	}
	if taken != 0 {
		return listed, taken
	}
	for dir := parent(name); dir != parent(dir); dir = parent(dir) {
		if line, found := p.saved[dir]; found && (line.Kind == Absent || line.Whole) {
			return Entry{}, line.At
		} else if found {
			break
		}
	}
	return Entry{}, 0
}

func (p *past) inCheckpoint(name string) (Entry, int64) {
	for _, root := range p.roots {
		if rest, inside := below(name, root.path); inside && rest != "" && root.knows(rest) {
			return root.entries[rest], root.taken
		}
	}
	return Entry{}, 0
}

// knows is false inside a folder that was listed but not entered.
func (c *catalog) knows(name string) bool {
	for i := range len(name) {
		if name[i] == '/' {
			if above := c.entries[name[:i]]; above.Kind == Folder && above.Unsaved != "" {
				return false
			}
		}
	}
	return true
}

// disk looks at paths as they are now. It remembers which folders are real ones.
type disk map[string]bool

// at returns Absent for a path that could only be reached through a link.
func (d disk) at(name string) Entry {
	if !d.isFolder(parent(name)) {
		return Entry{}
	}
	return lstat(name)
}

func (d disk) isFolder(name string) bool {
	is, seen := d[name]
	if !seen {
		is = parent(name) == name || d.at(name).Kind == Folder
		d[name] = is
	}
	return is
}

// nearestFolder returns the deepest folder above name that exists.
func (d disk) nearestFolder(name string) string {
	for name = parent(name); !d.isFolder(name); {
		name = parent(name)
	}
	return name
}
