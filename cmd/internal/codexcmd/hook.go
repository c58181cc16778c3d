package codexcmd

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/focus-guard/focus-guard/cmd/internal/shellline"
	"github.com/focus-guard/focus-guard/engine"
)

// hookCommand is this very program, speaking for the run's agent in the owner's
// session. Every path is absolute, because the hook starts in the run's folder.
func (d *delegation) hookCommand(stateDir string, rules []string) (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	words := []string{
		self, "hook", "--host", "codex", "--tag", "delegated", "--parent", d.owner.Session, "--agent", d.Agent,
		"--home", d.engine.Home(), "--state-dir", stateDir, "--json",
	}
	for _, dir := range rules {
		if dir, err = filepath.Abs(dir); err != nil {
			return "", err
		}
		words = append(words, "--rules", dir)
	}
	return shellline.Join(words), nil
}

// isInstalledTwin recognises this guard in Codex's own settings. Left on, it
// would take the task for a person's prompt in a session of its own, and refuse
// what the owner's person has granted. A guard with another home stays on.
func (d *delegation) isInstalledTwin(command string) bool {
	words := shellline.Split(command)
	if !slices.Contains(words, "hook") {
		return false
	}
	if name := strings.TrimSuffix(filepath.Base(words[0]), ".exe"); name != "fg" && name != "focus-guard" {
		return false
	}
	home := engine.New(engine.Options{Home: flagValue(words, "--home")}).Home()
	return home == d.engine.Home()
}

func flagValue(words []string, flag string) string {
	for i, word := range words {
		if value, ok := strings.CutPrefix(word, flag+"="); ok {
			return value
		} else if word == flag && i+1 < len(words) {
			return words[i+1]
		}
	}
	return ""
}
