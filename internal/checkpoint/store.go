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
	"github.com/focus-guard/focus-guard/internal/secret"
)

// format is the version of all that a store holds, and part of its folder's name.
const format = "v1"

// Policy is what the rules decide about a store. Sizes are in bytes.
type Policy struct {
	Coverage

	// A root with more files or bytes gets no checkpoint, and is not looked at
	// again for Recheck. One that was too slow to list is left for Retry.
	MaxFiles       int
	MaxBytes       int64
	Recheck, Retry time.Duration

	// These bound what is saved just before one call: each file, their number and their sum.
	TargetBytes int64
	CallFiles   int
	CallBytes   int64
	// RegenerableFiles is the most that a regenerable folder may hold, to be saved as a call's target.
	RegenerableFiles int

	// StoreBytes bounds all workspaces together; the others, the tasks of each.
	StoreBytes int64
	KeepTasks  int
	KeepFor    time.Duration

	SecretNames, HarmlessNames []string
	SecretShapes               []secret.Shape
}

// Coverage is the part of a policy that says whether a file needs saving.
type Coverage struct {
	// FileBytes is the largest file that a checkpoint holds.
	FileBytes int64
	// Regenerable names folders that no checkpoint holds. Skip names those of a
	// root that it does not report either.
	Regenerable, Skip []string
	// Settle is how long after a call its effects may still arrive, and
	// LongestCall how long one is taken to have run that never reported back.
	Settle, LongestCall time.Duration
}

// Store holds one workspace's checkpoints.
type Store struct {
	Policy
	dir, workspace, guardHome, userHome string
	detector                            func() *secret.Detector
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
		detector: sync.OnceValue(func() *secret.Detector {
			return secret.New(policy.SecretNames, policy.HarmlessNames, policy.SecretShapes)
		}),
	}
}

func keyOf(text string) string { return strconv.FormatUint(xxhash.Sum64String(text), 16) }

func (s *Store) path(names ...string) string { return filepath.Join(s.dir, filepath.Join(names...)) }

// lock keeps checkpoints, undos and tidying apart. A task's later calls do without it.
func (s *Store) lock(ctx context.Context) (release func(), err error) {
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(s.path("lock"))
	if _, err := lock.TryLockContext(ctx, 5*time.Millisecond); errors.Is(err, context.DeadlineExceeded) {
		return nil, errors.New("another checkpoint or undo of this workspace is still running")
	} else if err != nil {
		return nil, err
	}
	return func() { lock.Close() }, nil
}

func (s *Store) isRegenerable(name string) bool {
	return slices.Contains(s.Regenerable, name[strings.LastIndexByte(name, '/')+1:])
}

// hasSecretName looks only at the part of a name inside the workspace.
func (s *Store) hasSecretName(name string) bool {
	if rest, inside := below(name, s.workspace); inside {
		name = rest
	}
	return s.detector().Named(name)
}

// examine reads a file or a link, and fills in its ID or why it cannot be saved.
// It returns the content only if that may be kept.
func (s *Store) examine(name string, e Entry, largest int64) (Entry, []byte) {
	if !e.hasContent() {
		return e, nil
	}
	isSecret := e.Kind == File && e.Size > 0 && s.hasSecretName(name)
	var content []byte
	if e.Size > largest {
		e.Unsaved = Large
	} else if read, err := contentOf(name, e); err != nil {
		e.Unsaved = Unreadable
	} else {
		content, e.ID = read, blobID(read)
	}
	if isSecret || e.Kind == File && s.detector().In(content) {
		e.Unsaved, content = Secret, nil
	}
	return e, content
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

func openLog(name string) (*os.File, error) {
	return os.OpenFile(name, os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o600)
}

// appendLines starts on a new line, so that a line torn by a kill spoils no other.
func appendLines[T any](log *os.File, values ...T) error {
	buffer := bytes.NewBufferString("\n")
	encoder := json.NewEncoder(buffer)
	for _, value := range values {
		if err := encoder.Encode(value); err != nil {
			return err
		}
	}
	_, err := log.Write(buffer.Bytes())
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
