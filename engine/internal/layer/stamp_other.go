//go:build !unix

package layer

// Here an edit can keep all that a look at the file shows.
const hasChangeTimes = false

func stampOf(string) stamp { return stamp{} }
