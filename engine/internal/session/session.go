// Package session keeps what the guard remembers about one session of an agent,
// in a folder that a lock gives to one process at a time. Changes stay in memory,
// where they can be taken back, until Save.
package session

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cespare/xxhash/v2"

	"github.com/focus-guard/focus-guard/internal/filelock"
	"github.com/focus-guard/focus-guard/internal/regularfile"
)

const (
	mainFile = "state"
	lockFile = "lock"
)

// Session is the state of one session.
type Session struct {
	// Troubles describes each file that could not be read and was passed over.
	Troubles []string

	stateDir, dir string
	files         map[string]*keyFile
	changes       []change

	// release is set while the lock is held, which it has been since locked.
	release func()
	locked  time.Time
	// lent is set while the lock is given up, and lends counts those times.
	lent     bool
	lends    int
	readings []reading

	// saving keeps Revoke from giving the lock away in the middle of a write.
	saving  sync.Mutex
	revoked atomic.Bool
	// unlock is the latest release, which Revoke may call at any time.
	unlock atomic.Pointer[func()]
}

type operation int

const (
	putEntry operation = iota
	appendText
	removeFile
)

type change struct {
	operation
	file  string
	limit int
	Entry
}

// hashed turns a name that a host or a model chose into a safe file name.
func hashed(name string) string { return strconv.FormatUint(xxhash.Sum64String(name), 16) }

func sessionsDir(stateDir string) string { return filepath.Join(stateDir, "sessions") }

// Scratch returns an empty session that lives in memory only.
func Scratch() *Session { return &Session{files: map[string]*keyFile{}} }

// Peek returns a session as it was last saved, for reading without the lock.
func Peek(stateDir, id string) *Session { return peekAt(stateDir, hashed(id)) }

func peekAt(stateDir, name string) *Session {
	s := Scratch()
	s.stateDir, s.dir = stateDir, filepath.Join(sessionsDir(stateDir), name)
	return s
}

// Open locks a session, creating it if it is new.
func Open(stateDir, id string) (*Session, error) {
	s := Peek(stateDir, id)
	if err := s.lock(); err != nil {
		return nil, err
	}
	return s, nil
}

// lock also forgets what was read without it.
func (s *Session) lock() error {
	lock := filepath.Join(s.dir, lockFile)
	release, err := filelock.Acquire(lock)
	if errors.Is(err, fs.ErrNotExist) {
		if err = keepingIndex(s.stateDir, func() error { return os.MkdirAll(s.dir, 0o700) }); err == nil {
			release, err = filelock.Acquire(lock)
		}
	}
	if err != nil {
		return err
	}
	release = sync.OnceFunc(release)
	s.unlock.Store(&release)
	s.release, s.locked = release, time.Now()
	clear(s.files)
	if err = s.load(mainFile); err != nil {
		s.Close()
	}
	return err
}

// Close releases the lock, dropping whatever was not saved.
func (s *Session) Close() {
	if s.release != nil {
		s.release()
	}
	s.release, s.lent = nil, false
}

var errRevoked = errors.New("the session was taken from an event that ran out of time")

// Revoke frees the lock and makes every later Save fail. It alone may be called while another
// goroutine uses the session. A Save that is under way keeps the lock until it ends.
func (s *Session) Revoke() {
	s.revoked.Store(true)
	if unlock := s.unlock.Load(); unlock != nil && s.saving.TryLock() {
		defer s.saving.Unlock()
		(*unlock)()
	}
}

// load reads one file. A corrupt one is set aside and counts as empty.
func (s *Session) load(name string) error {
	s.files[name] = &keyFile{}
	if s.dir == "" {
		return nil
	}
	path := filepath.Join(s.dir, name)
	file, err := readKeyFile(path)
	switch {
	case err == nil:
		s.files[name] = file
	case errors.Is(err, errCorrupt) && s.release != nil && !s.revoked.Load():
		if err := os.Rename(path, path+".corrupt"); err != nil {
			return err
		}
		s.Troubles = append(s.Troubles, fmt.Sprintf("%s was corrupt and was set aside as %s.corrupt", path, name))
	default:
		return fmt.Errorf("cannot read %s: %w", path, err)
	}
	return nil
}

func (s *Session) file(name string) *keyFile {
	if s.files[name] == nil {
		if err := s.load(name); err != nil {
			s.Troubles = append(s.Troubles, err.Error())
		}
	}
	return s.files[name]
}

// pending returns the unsaved changes to a file, and whether they start from
// an emptied file.
func (s *Session) pending(file string) (changes []Entry, emptied bool) {
	for _, c := range s.changes {
		switch {
		case c.file != file:
		case c.operation == removeFile:
			changes, emptied = nil, true
		default:
			changes = append(changes, c.Entry)
		}
	}
	return changes, emptied
}

func (s *Session) get(file, key string) string {
	for _, c := range slices.Backward(s.changes) {
		if c.file == file && (c.Key == key || c.operation == removeFile) {
			return c.Value
		}
	}
	value := s.file(file).get(key)
	s.noteReading(reading{file: file, Entry: Entry{key, value}})
	return value
}

func (s *Session) noteReading(seen reading) {
	if s.release != nil || s.lent {
		s.readings = append(s.readings, seen)
	}
}

// agentOf returns the subagent that a key such as "task/a1" belongs to, or "".
func agentOf(key string) string {
	_, agent, _ := strings.Cut(key, "/")
	return agent
}

// fileOf gives each subagent a file of its own, so that those which have
// finished cost later events nothing.
func fileOf(key string) string {
	if agent := agentOf(key); agent != "" {
		return "agent-" + hashed(agent)
	}
	return mainFile
}

// Get returns the value of key, or "".
func (s *Session) Get(key string) string {
	file := fileOf(key)
	value := s.get(file, key)
	if value == "" && file != mainFile {
		return s.get(mainFile, key) // where 0.1.0 kept it
	}
	return value
}

// Put sets key to one line of text with no tab. An empty value deletes the key.
func (s *Session) Put(key, value string) {
	file := fileOf(key)
	s.put(file, key, value)
	if file != mainFile {
		s.put(mainFile, key, "")
	}
}

func (s *Session) put(file, key, value string) {
	if s.get(file, key) != value {
		s.changes = append(s.changes, change{operation: putEntry, file: file, Entry: Entry{key, value}})
	}
}

// Fact returns what SetFact remembered.
func (s *Session) Fact(name string) string {
	value, _ := strconv.Unquote(s.Get("@" + name))
	return value
}

// SetFact remembers any text for the engine, apart from what rules store.
func (s *Session) SetFact(name, value string) { s.Put("@"+name, strconv.Quote(value)) }

// Checkpoint returns a function that takes back every later change.
func (s *Session) Checkpoint() (undo func()) {
	count := len(s.changes)
	return func() { s.changes = s.changes[:count] }
}

// Save writes the changes, if the session was opened with its lock. The main
// file goes last, so that after an error it is as it was. After Lend the error
// may be ErrOvertaken.
func (s *Session) Save() error {
	if s.lent && len(s.changes) > 0 {
		if err := s.reclaim(); err != nil {
			return err
		}
	}
	if s.release == nil {
		return nil
	}
	s.saving.Lock()
	defer s.saving.Unlock()
	if s.revoked.Load() {
		return errRevoked
	}
	last := map[string]change{}
	for _, c := range s.changes {
		last[c.file] = c
	}
	for name, c := range last {
		if name != mainFile {
			if err := s.saveFile(c); err != nil {
				return err
			}
		}
	}
	if c, changed := last[mainFile]; changed {
		saved := s.index()
		if err := s.saveFile(c); err != nil {
			return err
		}
		saved()
	}
	s.changes, s.readings = nil, nil
	clear(s.files)
	return nil
}

func (s *Session) saveFile(last change) error {
	path := filepath.Join(s.dir, last.file)
	changes, emptied := s.pending(last.file)
	if emptied {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		s.files[last.file] = &keyFile{}
	}
	switch last.operation {
	case putEntry:
		return s.file(last.file).save(path, changes, last.limit)
	case appendText:
		return regularfile.Append(path, []byte(joinValues(changes)))
	}
	return nil
}
