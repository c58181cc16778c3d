package layer

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/focus-guard/focus-guard/internal/memo"
)

const (
	memoBytes = 4 << 20
	// sightBytes is about what remembering one path costs.
	sightBytes = 256
	// settleTime is the coarsest tick of a file system's clock. A file that
	// changed more recently could change again and keep its times.
	settleTime = 2 * time.Second
)

// Memo spares a long-lived engine reading and hashing layers that have not changed.
// It still looks at each of their files for every event. A nil Memo always reads.
type Memo struct {
	now    func() time.Time
	mutex  sync.Mutex
	layers memo.Map[memoKey, remembered]
}

// NewMemo returns nil on a system that cannot show every change of a file.
func NewMemo() *Memo {
	if !hasChangeTimes {
		return nil
	}
	return &Memo{now: time.Now, layers: memo.Map[memoKey, remembered]{Limit: memoBytes}}
}

type memoKey struct{ name, place string }

type remembered struct {
	layer  Layer
	sights []sight
}

// sight is how a path looked. A folder's changes when an entry comes or goes.
type sight struct {
	path string
	stamp
}

// stamp is zero for a path that does not exist.
type stamp struct {
	exists        bool
	device, inode uint64
	size          int64
	// changed is in nanoseconds. Unlike the time of modification, no program can set it.
	changed int64
}

func (s sight) holds() bool { return stampOf(s.path) == s.stamp }

// layer returns what read does, which must depend only on what look sees.
func (m *Memo) layer(key memoKey, look func() []sight, read func() Layer) Layer {
	if m == nil {
		return read()
	}
	m.mutex.Lock()
	known, found := m.layers.Get(key)
	m.mutex.Unlock()
	if found && !slices.ContainsFunc(known.sights, func(s sight) bool { return !s.holds() }) {
		return known.layer
	}

	settled := m.now().Add(-settleTime).UnixNano()
	sights := look() // before the reading, so that a change during it shows next time
	layer := read()
	if len(layer.Unreadable) > 0 || slices.ContainsFunc(sights, func(s sight) bool { return s.changed > settled }) {
		return layer
	}
	layer.sums = &sums{layer.contentHash(), layer.Digest()}
	weight := sightBytes * len(sights)
	for _, file := range layer.Files {
		weight += len(file.Text)
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.layers.Put(key, remembered{layer, sights}, weight)
	return layer
}

// survey looks at a file, or at a layer's folder and all that reading it would find. In a
// whole folder that is everything but hidden files.
func survey(root string, whole bool) (sights []sight) {
	sights = append(sights, sight{root, stampOf(root)})
	if !whole {
		entries, _ := os.ReadDir(root)
		for _, entry := range entries {
			if slices.Contains([]string{ConfigFile, RulesDir, ProfilesDir}, strings.ToLower(entry.Name())) {
				sights = append(sights, survey(filepath.Join(root, entry.Name()), true)...)
			}
		}
		return sights
	}
	fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
		case !strings.HasPrefix(entry.Name(), "."):
			path := filepath.Join(root, name)
			sights = append(sights, sight{path, stampOf(path)})
		case entry.IsDir():
			return fs.SkipDir
		}
		return nil
	})
	return sights
}

func (m *Memo) readLayer(name, dir string) Layer {
	look := func() []sight { return survey(dir, false) }
	return m.layer(memoKey{name, dir}, look, func() Layer { return ReadLayer(name, dir) })
}

func (m *Memo) readRulesDir(dir string) Layer {
	look := func() []sight {
		_, err := os.Stat(filepath.Join(dir, RulesDir))
		return survey(dir, err != nil)
	}
	return m.layer(memoKey{place: dir}, look, func() Layer { return ReadRulesDir(dir) })
}

// ReadWorkspace is the function of that name.
func (m *Memo) ReadWorkspace(workspace string) Layer {
	return m.readLayer(workspaceName, WorkspaceDir(workspace))
}
