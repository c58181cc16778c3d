package pack

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"github.com/cespare/xxhash/v2"

	"github.com/focus-guard/focus-guard/internal/atomicfile"
)

const (
	workspaceLayer = "workspace"
	trustVersion   = 1
)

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
func ReadWorkspace(workspace string) Layer { return ReadLayer(workspaceLayer, WorkspaceDir(workspace)) }

// Trusted returns the version of a workspace's layer that was last trusted,
// which is empty if none was.
func Trusted(home, workspace string) Layer {
	layer := Layer{Name: workspaceLayer, Files: map[string]File{}}
	path := trustPath(home, workspace)
	encoded, err := os.ReadFile(path)
	if isAbsent(err) {
		return layer
	}
	var record trustRecord
	if err == nil {
		err = json.Unmarshal(encoded, &record)
	}
	if err == nil && (record.Version > trustVersion || record.Workspace != workspace || record.Files == nil ||
		record.SHA256 != (Layer{Files: record.Files}).Digest()) {
		err = fmt.Errorf("it does not hold what was trusted; run `focus-guard trust` again")
	}
	if err != nil {
		layer.fail(path, err)
		return layer
	}
	layer.Files = record.Files
	return layer
}

// Trust puts layer in force in workspace. An empty layer withdraws the trust.
func Trust(home, workspace string, layer Layer) error {
	path := trustPath(home, workspace)
	if layer.unreadable != nil {
		return layer.unreadable
	}
	if len(layer.Files) == 0 {
		if err := os.Remove(path); !isAbsent(err) {
			return err
		}
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return atomicfile.Write(path, encode(trustRecord{trustVersion, workspace, layer.Digest(), layer.Files}), 0o600)
}
