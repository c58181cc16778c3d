package files

import (
	"os"
	"testing"

	"github.com/focus-guard/focus-guard/internal/filemeta"
	"github.com/focus-guard/focus-guard/starlib/internal/startest"
)

func TestRestoreKeepsTheOwner(t *testing.T) {
	world := startest.World(t, map[string]string{"a": "one"})
	if os.Chown(world.Workspace+"/a", 1234, 5678) != nil {
		t.Skip("only root can give a file away")
	}
	startest.Run(t, world, Module(), `assert.eq(files.backup(ws + "/a", 9), None)`)
	must(t, os.Remove(world.Workspace+"/a"))
	startest.Run(t, world, Module(), `assert.eq(files.restore(files.backups()[0].id), None)`)
	info, err := os.Stat(world.Workspace + "/a")
	must(t, err)
	if meta := filemeta.Of(info); meta.UID != 1234 || meta.GID != 5678 {
		t.Errorf("the owner is %d:%d", meta.UID, meta.GID)
	}
}
