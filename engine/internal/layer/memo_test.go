//go:build unix

package layer

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestAMemoSeesEveryChangeAndReadsNothingElse(t *testing.T) {
	dir, elsewhere := t.TempDir(), filepath.Join(t.TempDir(), "linked.toml")
	config, script := filepath.Join(dir, ConfigFile), filepath.Join(dir, RulesDir, "deep", "a.star")
	write := func(path, text string) {
		os.MkdirAll(filepath.Dir(path), 0o700)
		os.WriteFile(path, []byte(text), 0o600)
		os.Chtimes(path, time.Unix(1, 0), time.Unix(1, 0))
	}
	m, reads := NewMemo(), 0
	read := func() Layer {
		return m.layer(memoKey{place: dir}, func() []sight { return survey(dir, false) }, func() Layer {
			reads++
			return ReadLayer(UserName, dir)
		})
	}
	for step, change := range []func(){
		func() { write(config, "a = 1") },
		func() { write(config, "a = 2") }, // with the same size and time
		func() { write(script, "a = 1") },
		func() { write(script, "a = 2") },
		func() { os.Rename(script, script+".star") },
		func() { write(elsewhere, "b = 1"); os.Remove(config); os.Symlink(elsewhere, config) },
		func() { write(elsewhere, "b = 2") },
		func() { os.RemoveAll(filepath.Join(dir, RulesDir)); write(elsewhere, "b = 3") },
	} {
		time.Sleep(20 * time.Millisecond) // a tick of the file system's clock
		change()
		reads, m.now = 0, time.Now
		read() // too fresh to be remembered
		m.now = func() time.Time { return time.Now().Add(settleTime) }
		read()
		got, want := read(), ReadLayer(UserName, dir)
		if reads != 2 || got.Digest() != want.Digest() || got.contentHash() != want.contentHash() {
			t.Errorf("step %d: after %d readings it holds %v, want %v", step, reads, got.Files, want.Files)
		}
		if got.Without(ConfigFile).Digest() == got.Digest() {
			t.Errorf("step %d: a changed copy kept the digest", step)
		}
	}
}
