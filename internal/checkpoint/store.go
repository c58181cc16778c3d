package checkpoint

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/cespare/xxhash/v2"
	"github.com/gofrs/flock"

	"github.com/focus-guard/focus-guard/internal/atomicfile"
	"github.com/focus-guard/focus-guard/internal/gitignore"
	"github.com/focus-guard/focus-guard/internal/regularfile"
	"github.com/focus-guard/focus-guard/internal/secret"
)

// format is the version of all that a store holds, and part of its folder's name.
const format = "v2"

// Policy is what the rules decide about a store. Sizes are in bytes.
type Policy struct {
	// A root with more than MaxFiles is not covered, nor looked at again for
	// Recheck. One that was too slow to list is left for Retry.
	MaxFiles       int
	Recheck, Retry time.Duration
	// FileBytes bounds each file that is saved without being named, and MaxBytes their sum in a root.
	FileBytes, MaxBytes int64

	// These bound what one call names: each file, the number in a folder, and
	// the sum. CallFiles also bounds a folder that git ignores.
	TargetBytes int64
	CallFiles   int
	CallBytes   int64

	// Regenerable names the folders that are saved only if a call names them, and
	// they hold at most RegenerableFiles. Skip names the guard's own in a root.
	Regenerable, Skip []string
	RegenerableFiles  int

	// StoreBytes bounds all workspaces together; the others, the tasks of each.
	StoreBytes int64
	KeepTasks  int
	KeepFor    time.Duration
	// Late is how long a result may still arrive after its call was given up.
	Late time.Duration

	// These are lower-case globs. TestOutput names what a test run or a build makes.
	SecretNames, HarmlessNames, TestOutput []string
	// HandFiles is the most files that a person is taken to save while one program runs.
	HandFiles int
}

// Store holds one workspace's tasks.
type Store struct {
	Policy
	// Progress, if set, hears how far a plan or an undo has come.
	Progress func(done, total int)

	dir, workspace, guardHome, userHome string
	secrets                             func() *secret.Detector
}

// Open touches no file.
func Open(guardHome, userHome, workspace string, policy Policy) *Store {
	workspace = filepath.ToSlash(workspace)
	return &Store{
		Policy:    policy,
		dir:       filepath.Join(guardHome, "checkpoints", format+"-"+keyOf(workspace)),
		workspace: workspace,
		guardHome: guardHome,
		userHome:  userHome,
		secrets: sync.OnceValue(func() *secret.Detector {
			return secret.New(policy.SecretNames, policy.HarmlessNames)
		}),
	}
}

// Locate opens the store of a person's command: that of workspace, or else of
// the nearest folder above it that has tasks. It touches no file.
func Locate(guardHome, userHome, workspace string, policy Policy) *Store {
	here := Open(guardHome, userHome, workspace, policy)
	for s := here; ; s = Open(guardHome, userHome, parent(s.workspace), policy) {
		if len(s.taskIDs())+len(s.oldTaskIDs()) > 0 && (s == here || s.reached(here.workspace)) {
			return s
		} else if s.workspace == parent(s.workspace) {
			return here
		}
	}
}

// reached keeps a task in a home folder from being taken for one of each project below it.
func (s *Store) reached(dir string) bool {
	return !s.isHomeFolder(s.workspace) || slices.ContainsFunc(s.Tasks(), func(t *Task) bool {
		return slices.ContainsFunc(t.read().changes, func(c *heard) bool { return within(string(c.Path), dir) })
	})
}

// LastUsed returns when a task of the store last began, in epoch nanoseconds, or 0.
func (s *Store) LastUsed() int64 { return lstat(s.path("tasks")).Changed }

// Workspace returns the folder that the store belongs to.
func (s *Store) Workspace() string { return s.workspace }

func (s *Store) report(done, total int) {
	if s.Progress != nil {
		s.Progress(done, total)
	}
}

// isHomeFolder is also true of the root of a disk.
func (s *Store) isHomeFolder(root string) bool {
	return root == parent(root) || root == resolved(s.userHome)
}

func resolved(name string) string {
	if real, err := filepath.EvalSymlinks(name); err == nil {
		name = real
	}
	return filepath.ToSlash(name)
}

func keyOf(text string) string { return strconv.FormatUint(xxhash.Sum64String(text), 16) }

func (s *Store) path(names ...string) string { return filepath.Join(s.dir, filepath.Join(names...)) }

// lock keeps scans, undos and tidying apart.
func (s *Store) lock(ctx context.Context) (release func(), err error) {
	if lstat(s.path("open")).Kind != Folder {
		if err := errors.Join(gitignore.Private(filepath.Dir(s.dir)), os.MkdirAll(s.path("open"), 0o700)); err != nil {
			return nil, err
		}
	}
	lock := flock.New(s.path("lock"))
	if _, err := lock.TryLockContext(ctx, 2*time.Millisecond); errors.Is(err, context.DeadlineExceeded) {
		return nil, errors.New("another checkpoint or undo of this workspace is still running")
	} else if err != nil {
		return nil, err
	}
	if err := s.forgetIfUnopenable(); err != nil {
		lock.Close()
		return nil, err
	}
	return func() { lock.Close() }, nil
}

func (s *Store) isRegenerable(name string) bool {
	return slices.Contains(s.Regenerable, name[strings.LastIndexByte(name, '/')+1:])
}

// HasSecretName looks only at the part of a name inside the workspace.
func (s *Store) HasSecretName(name string) bool {
	if rest, inside := below(name, s.workspace); inside {
		name = rest
	}
	return s.secrets().Named(name)
}

func writeJSON(name string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return atomicfile.Write(name, data, 0o600)
}

func readJSON(name string, value any) error {
	data, err := os.ReadFile(name)
	if err == nil {
		if err = json.Unmarshal(data, value); err != nil {
			return fmt.Errorf("%s is damaged: %w", name, err)
		}
	}
	return err
}

// appendLine starts on a new line, so that a line torn by a kill spoils no other.
func appendLine(name string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return regularfile.Append(name, append([]byte("\n"), data...))
}

func ignoreMissing(err error) error {
	if errors.Is(err, os.ErrNotExist) {
		return nil
	}
	return err
}

// readLines leaves out blank and torn lines.
func readLines[T any](name string) (values []T) {
	data, _ := os.ReadFile(name)
	for line := range bytes.Lines(data) {
		var value T
		if len(line) > 1 && json.Unmarshal(line, &value) == nil {
			values = append(values, value)
		}
	}
	return values
}
