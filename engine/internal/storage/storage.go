// Package storage says where a workspace's audit log and .ai folder are: in the
// workspace, or in a stand-in with the same layout under the guard's home. It
// moves them when that changes.
package storage

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/focus-guard/focus-guard/internal/atomicfile"
	"github.com/focus-guard/focus-guard/internal/filelock"
	"github.com/focus-guard/focus-guard/internal/gitignore"
)

const (
	standInsDir = "workspaces"
	// ownerFile, in a stand-in, holds the path of its workspace.
	ownerFile = "workspace"
	// A stand-in's name with witnessSuffix is the witness of the workspace's log.
	witnessSuffix = ".head"
	movingLock    = ".lock"
	// longestLabel keeps a stand-in's name within every file system's limit.
	longestLabel = 64
)

// Places is where one workspace's files may be.
type Places struct {
	Workspace string
	// Homes are the folders that may hold a stand-in, and the first should.
	// A sandbox may leave a hook only its state folder.
	Homes []string
}

func (p Places) standIn(home string) string {
	label := strings.Trim(filepath.Base(p.Workspace), `./\`)
	label = strings.ToValidUTF8(label[:min(len(label), longestLabel)], "")
	return filepath.Join(home, standInsDir, fmt.Sprintf("%s-%016x", label, xxhash.Sum64String(p.Workspace)))
}

// StandIns returns those that exist.
func (p Places) StandIns() (found []string) {
	for _, home := range p.Homes {
		if dir := p.standIn(home); exists(dir) {
			found = append(found, dir)
		}
	}
	return found
}

// Writable leaves out the homes that a sandbox forbids.
func (p Places) Writable() Places {
	allowed := slices.DeleteFunc(slices.Clone(p.Homes), func(home string) bool {
		dir := filepath.Join(home, standInsDir)
		if gitignore.Private(dir) != nil {
			return true
		}
		lock, err := os.OpenFile(filepath.Join(dir, movingLock), os.O_WRONLY|os.O_CREATE, 0o600)
		return err != nil || lock.Close() != nil
	})
	if len(allowed) > 0 {
		p.Homes = allowed
	}
	return p
}

// Layout says what lies in the stand-in.
type Layout struct {
	// Records are the log and the backups, which hold prompts and old contents.
	Records bool
	// Files are the rest of .ai, which people edit.
	Files bool
}

// Roots are the folders that hold each.
type Roots struct{ Records, Files string }

// Layout reads the setting storage. Where that is unknown everything stays where
// it is: a slip in a file of settings must not move anything into the workspace.
func (p Places) Layout(setting string) Layout {
	if setting == "" {
		return Layout{!holdsRecords(p.Workspace), slices.ContainsFunc(p.StandIns(), p.holdsFiles)}
	}
	return Layout{setting != "workspace", setting == "home"}
}

// Roots returns where things should be, and changes nothing. An empty workspace
// must stay so, or `git clone URL .` would fail in it.
func (p Places) Roots(layout Layout) Roots {
	roots := Roots{p.Workspace, p.Workspace}
	if len(p.Homes) == 0 {
		return roots
	}
	standIn, empty := p.standIn(p.Homes[0]), isEmpty(p.Workspace)
	if layout.Records || empty {
		roots.Records = standIn
	}
	if layout.Files || empty {
		roots.Files = standIn
	}
	return roots
}

// Witness returns the second head file of the log that a root holds. It lies beside the stand-in.
func (p Places) Witness(root string) string {
	switch {
	case root != p.Workspace:
		return root + witnessSuffix
	case len(p.Homes) == 0:
		return ""
	}
	return p.standIn(p.Homes[0]) + witnessSuffix
}

// Settle returns the Roots, made if need be, and gathers there what is elsewhere.
// What it cannot move stays where it is for the next try. It calls unlock before
// a move, which may be slow.
func (p Places) Settle(layout Layout, unlock func()) (roots Roots, err error) {
	if roots = p.Roots(layout); len(p.Homes) == 0 {
		return roots, nil
	}
	if err := p.prepareHome(roots.Records != p.Workspace); err != nil && layout.Records {
		return roots, err
	} else if err != nil {
		return Roots{p.Workspace, p.Workspace}, nil // better a folder that is not empty than a record lost
	}
	for _, from := range append(p.StandIns(), p.Workspace) {
		if p.holdsStrays(from, roots) {
			unlock()
			err = errors.Join(err, whileLocked(p.Homes[0], func() error { return p.gather(from, roots) }))
		}
	}
	return roots, err
}

// Forget deletes all that the homes keep of the workspace.
func (p Places) Forget() {
	for _, home := range p.Homes {
		os.RemoveAll(p.standIn(home))
		os.Remove(p.Witness(p.standIn(home)))
	}
}

// prepareHome makes the folder of the witness, and the stand-in if that is wanted.
func (p Places) prepareHome(withStandIn bool) error {
	dir := p.standIn(p.Homes[0])
	if exists(filepath.Join(dir, ownerFile)) {
		return nil
	}
	if err := gitignore.Private(filepath.Dir(dir)); err != nil || !withStandIn {
		return err
	}
	return atomicfile.WriteInFolder(filepath.Join(dir, ownerFile), []byte(p.Workspace), 0o600)
}

// whileLocked lets one process at a time move files to or from the stand-ins of a home.
func whileLocked(home string, move func() error) error {
	release, err := filelock.Acquire(filepath.Join(home, standInsDir, movingLock))
	if err != nil {
		return err
	}
	defer release()
	return move()
}

// HasFiles reports whether a workspace has a .ai folder.
func HasFiles(workspace string) bool { return exists(filepath.Join(workspace, aiDir)) }

// IsStandIn reports whether a folder is one of those under home.
func IsStandIn(home, dir string) bool {
	parent, _ := filepath.Abs(filepath.Join(home, standInsDir))
	return filepath.Dir(dir) == parent
}

// Workspaces returns those that have a stand-in under home.
func Workspaces(home string) (workspaces []string) {
	entries, _ := os.ReadDir(filepath.Join(home, standInsDir))
	for _, entry := range entries {
		if owner, err := os.ReadFile(filepath.Join(home, standInsDir, entry.Name(), ownerFile)); err == nil {
			workspaces = append(workspaces, string(owner))
		}
	}
	return workspaces
}

// Sweep deletes the temporary files that kills left among a root's files.
func Sweep(root string) {
	for _, dir := range []string{logDir, aiDir, aiDir + "/.pending"} {
		if isPlainBelow(root, dir) {
			atomicfile.Sweep(filepath.Join(root, dir))
		}
	}
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func isEmpty(dir string) bool {
	if exists(filepath.Join(dir, ".git")) {
		return false // the usual case, and cheaper than a listing
	}
	// The slash keeps this from waiting on a pipe.
	folder, err := os.Open(dir + string(filepath.Separator))
	if err != nil {
		return false
	}
	defer folder.Close()
	_, err = folder.Readdirnames(1)
	return err == io.EOF
}
