package starlib

import (
	"os"
	"path/filepath"

	"github.com/focus-guard/focus-guard/internal/atomicfile"
)

// SavingHome returns the folder under which old contents are saved. That is the guard's home, unless
// the hook runs in a sandbox that lets it write only in a state folder of its own.
func (w *World) SavingHome() string {
	if w.StateDir == "" || w.GuardHome == "" || filepath.Dir(w.StateDir) == filepath.Clean(w.GuardHome) {
		return w.GuardHome
	}
	probe, err := os.CreateTemp(w.GuardHome, atomicfile.TempPattern)
	if err != nil && os.MkdirAll(w.GuardHome, 0o700) == nil {
		probe, err = os.CreateTemp(w.GuardHome, atomicfile.TempPattern)
	}
	if err != nil {
		return w.StateDir
	}
	probe.Close()
	os.Remove(probe.Name())
	return w.GuardHome
}

// SavingHomes returns every folder that a hook may have saved under.
func (w *World) SavingHomes() []string {
	if w.FindStateDirs == nil {
		return []string{w.GuardHome}
	}
	return append([]string{w.GuardHome}, w.FindStateDirs()...)
}
