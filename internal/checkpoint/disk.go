package checkpoint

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
