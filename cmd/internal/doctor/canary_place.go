package doctor

import (
	"os"
	"path/filepath"

	"github.com/focus-guard/focus-guard/cmd/internal/install/hosts"
	"github.com/focus-guard/focus-guard/engine"
)

// newCanaryPlace makes a workspace for doctor's calls, so that nothing shows in the user's sessions or log.
func newCanaryPlace() (string, error) {
	dir, err := os.MkdirTemp("", "focus-guard-canary-")
	if err != nil {
		return "", err
	}
	// With this the search for a workspace ends here, even if the temporary folder is in a repository.
	if err := os.WriteFile(filepath.Join(dir, ".git"), nil, 0o600); err != nil {
		os.RemoveAll(dir)
		return "", err
	}
	return dir, nil
}

func canaryFlags(place string) []string {
	return []string{"--tag", "canary", "--state-dir", filepath.Join(place, "state")}
}

func removeCanaryPlace(s *hosts.Setup, place string) {
	s.Engine.Forget(engine.Workspace(place))
	os.RemoveAll(place)
}
