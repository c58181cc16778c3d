package layer

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"github.com/cespare/xxhash/v2"

	"github.com/focus-guard/focus-guard/internal/atomicfile"
	"github.com/focus-guard/focus-guard/internal/gitignore"
)

const trustVersion = 1

// trustRecord holds the files themselves, so that the version which a person
// trusted stays in force while the workspace's copy differs.
type trustRecord struct {
	Version   int             `json:"version"`
	Workspace string          `json:"workspace"`
	SHA256    string          `json:"sha256"`
	Files     map[string]File `json:"files"`
}

func trustPath(home, workspace string) string {
	return filepath.Join(home, "trust", strconv.FormatUint(xxhash.Sum64String(workspace), 16)+".json")
}

// WorkspaceDir is where a workspace keeps its layer.
func WorkspaceDir(workspace string) string { return filepath.Join(workspace, ".focus-guard") }

// ReadWorkspace returns a workspace's layer as it is on disk, trusted or not.
func ReadWorkspace(workspace string) Layer { return ReadLayer(workspaceName, WorkspaceDir(workspace)) }

// Trusted returns the version of a workspace's layer that was last trusted,
// which is empty if none was. A worktree with no record of its own has its repository's.
func Trusted(home, workspace string) Layer { return (*Memo)(nil).Trusted(home, workspace) }

// Trusted is the function of that name.
func (m *Memo) Trusted(home, workspace string) Layer {
	layer := m.readTrust(home, workspace)
	if layer.recorded {
		return layer
	}
	if repository, _ := repositoryOf(workspace); repository != "" {
		layer = m.readTrust(home, repository)
		layer.Inherited = layer.recorded
	}
	return layer
}

func (m *Memo) readTrust(home, workspace string) Layer {
	record := func() []sight { return survey(trustPath(home, workspace), true) }
	return m.layer(memoKey{"trusted", workspace}, record, func() Layer { return readTrust(home, workspace) })
}

func readTrust(home, workspace string) Layer {
	layer := Layer{Name: workspaceName, Files: map[string]File{}}
	path := trustPath(home, workspace)
	encoded, err := os.ReadFile(path)
	if isAbsent(err) {
		return layer
	}
	layer.recorded = true
	var record trustRecord
	if err == nil {
		err = json.Unmarshal(encoded, &record)
	}
	if err == nil && (record.Version > trustVersion || record.Workspace != workspace || record.Files == nil ||
		record.SHA256 != (Layer{Files: record.Files}).Digest()) {
		err = fmt.Errorf("it does not hold what was trusted; run `focus-guard trust` again")
	}
	if err != nil {
		layer.fail("trust record", path, err)
		return layer
	}
	layer.Files = record.Files
	return layer
}

// Trust puts layer in force in workspace. An empty layer withdraws the trust.
func Trust(home, workspace string, layer Layer) error {
	if err := layer.readError(); err != nil {
		return err
	}
	repository, bare := repositoryOf(workspace)
	// A bare repository has no checkout in which to trust it for all its worktrees.
	if bare {
		os.Remove(trustPath(home, workspace))
		workspace, repository = repository, ""
	}
	path := trustPath(home, workspace)
	if len(layer.Files) == 0 && repository == "" {
		if err := os.Remove(path); !isAbsent(err) {
			return err
		}
		return nil
	}
	if layer.Files == nil {
		layer.Files = map[string]File{} // an empty record keeps the repository's out
	}
	if err := gitignore.Private(filepath.Dir(path)); err != nil {
		return err
	}
	atomicfile.Sweep(filepath.Dir(path))
	encoded, _ := json.Marshal(trustRecord{trustVersion, workspace, layer.Digest(), layer.Files}) // only strings
	return atomicfile.Write(path, encoded, 0o600)
}
