//go:build unix

package audit

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestLinksAndPipesAreNeverOpened(t *testing.T) {
	for _, name := range []string{"", "AUDIT.log", "AUDIT.log.lock", "AUDIT.log.head", ".gitignore"} {
		for _, kind := range []string{"link", "pipe"} {
			workspace, elsewhere := t.TempDir(), t.TempDir()
			path, target := filepath.Join(workspace, ".focus-guard", name), filepath.Join(elsewhere, name)
			must(t, os.MkdirAll(filepath.Dir(path), 0o755))
			if kind == "link" {
				must(t, os.Symlink(target, path))
			} else {
				must(t, syscall.Mkfifo(path, 0o600))
			}
			err := Append(workspace, Record{Action: "deny"})
			if needed := name != ".gitignore"; needed != (err != nil) {
				t.Errorf("%q as a %s: got error %v", name, kind, err)
			}
			if made, _ := os.ReadDir(elsewhere); len(made) > 0 {
				t.Errorf("%q as a %s: wrote %v", name, kind, made)
			}
		}
	}
}
