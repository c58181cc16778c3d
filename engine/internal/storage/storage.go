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
	// longestLabel keeps a stand-in's name within every file system's limit.
	longestLabel = 64
)

// Places is where one workspace's files may be.
type Places struct {
	Workspace string
	// Homes are the folders that may hold a stand-in. The first that can be
	// written does: a sandbox may leave a hook only its state folder.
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

// AtHome reads the setting storage. Where that is unknown the files stay where
// they are: a slip in a file of settings must not move them into the workspace.
func (p Places) AtHome(setting string) bool {
	return setting == "home" || setting == "" && len(p.StandIns()) > 0
}

// Root returns the folder that should hold the files, and changes nothing. An
// empty workspace must stay so, or `git clone URL .` would fail in it.
func (p Places) Root(atHome bool) string {
	if len(p.Homes) == 0 || !atHome && !isEmpty(p.Workspace) {
		return p.Workspace
	}
	return append(p.StandIns(), p.standIn(p.Homes[0]))[0]
}

// Settle returns the Root, made if need be, and gathers there what is elsewhere.
// What it cannot move stays where it is for the next try. It calls unlock before
// a move, which may be slow.
func (p Places) Settle(atHome bool, unlock func()) (root string, err error) {
	if root = p.Root(atHome); root != p.Workspace && !exists(filepath.Join(root, ownerFile)) {
		if root, err = p.makeStandIn(); err != nil && atHome {
			return p.standIn(p.Homes[0]), err
		} else if err != nil {
			return p.Workspace, nil // better a folder that is not empty than a record lost
		}
	}
	for _, standIn := range p.StandIns() {
		if standIn != root {
			unlock()
			err = errors.Join(err, whileLocked(standIn, func() error { return vacateStandIn(standIn, root) }))
		}
	}
	if root != p.Workspace && holdsGenerated(p.Workspace) {
		unlock()
		err = errors.Join(err, whileLocked(root, func() error { return vacateWorkspace(p.Workspace, root) }))
	}
	return root, err
}

func (p Places) makeStandIn() (dir string, err error) {
	for _, home := range p.Homes {
		dir = p.standIn(home)
		failure := errors.Join(gitignore.Private(filepath.Dir(dir)), os.MkdirAll(dir, 0o700))
		if failure == nil {
			failure = atomicfile.Write(filepath.Join(dir, ownerFile), []byte(p.Workspace), 0o600)
		}
		if failure == nil {
			return dir, nil
		}
		err = errors.Join(err, failure)
	}
	return "", err
}

// whileLocked lets one process at a time move files to or from the stand-ins of a home.
func whileLocked(standIn string, move func() error) error {
	release, err := filelock.Acquire(filepath.Join(filepath.Dir(standIn), ".lock"))
	if err != nil {
		return err
	}
	defer release()
	return move()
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
	if exists(filepath.Join(dir, logDir)) {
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
