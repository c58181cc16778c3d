package session

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	flag.Set("rapid.seed", "1")
	m.Run()
}

func mustOpen(t rapid.TB, dir string) *Session {
	t.Helper()
	s, err := Open(dir, "id")
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func saveAndReopen(t rapid.TB, s *Session, dir string) *Session {
	t.Helper()
	if err := s.Save(); err != nil {
		t.Fatal(err)
	}
	s.Close()
	return mustOpen(t, dir)
}

// Through appends, compactions and undone changes, a session is a map.
func TestSessionBehavesAsAMap(t *testing.T) {
	root := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		dir, _ := os.MkdirTemp(root, "")
		s, model := mustOpen(t, dir), map[string]string{}
		defer func() { s.Close() }()
		keys := rapid.SampledFrom([]string{"a", "a/b", "\t\"a\"\t", "键\n", "\xff"})
		values := rapid.SampledFrom([]string{"", `"a"`, "{}", strings.Repeat("x", 3000)})
		t.Repeat(map[string]func(*rapid.T){
			"put": func(t *rapid.T) {
				key, value := keys.Draw(t, "key"), values.Draw(t, "value")
				s.Put(key, value)
				model[key] = value
			},
			"undo": func(t *rapid.T) {
				undo := s.Checkpoint()
				s.Put(keys.Draw(t, "key"), "undone")
				undo()
			},
			"reopen": func(t *rapid.T) { s = saveAndReopen(t, s, dir) },
			"": func(t *rapid.T) {
				for key, want := range model {
					if got := s.Get(key); got != want {
						t.Fatalf("Get(%q) = %.20q, want %.20q", key, got, want)
					}
				}
			},
		})
	})
}

func TestStoreKeepsItsNewestAndStaysBounded(t *testing.T) {
	dir := t.TempDir()
	s := mustOpen(t, dir)
	const limit, puts = 500, 6000
	for i := range puts {
		s.Store("files", limit).Put(fmt.Sprint("path/", i), strings.Repeat("v", 100))
		if i%50 == 0 {
			s = saveAndReopen(t, s, dir)
		}
	}
	s = saveAndReopen(t, s, dir)
	store := s.Store("files", limit)
	for i := puts - limit; i < puts; i++ {
		if store.Get(fmt.Sprint("path/", i)) == "" {
			t.Fatalf("entry %d of the newest %d is gone", i, limit)
		}
	}
	if kept := len(store.Entries()); kept > 4*limit {
		t.Errorf("%d entries are kept for a limit of %d", kept, limit)
	}
	store.Clear()
	store.Put("after", "1")
	s = saveAndReopen(t, s, dir)
	defer s.Close()
	if entries := s.Store("files", limit).Entries(); len(entries) != 1 {
		t.Errorf("after Clear and Put the store holds %d entries", len(entries))
	}
}

func TestJournalSaysWhenItOverflows(t *testing.T) {
	dir := t.TempDir()
	s := mustOpen(t, dir)
	s.Journal("said", 20).Append("first words")
	s = saveAndReopen(t, s, dir)
	defer s.Close()
	journal := s.Journal("said", 20)
	if !journal.Contains("first") || journal.Contains("second") || journal.Overflowed() {
		t.Error("the journal does not hold just what was appended")
	}
	journal.Append("second words, too many")
	if !journal.Contains("second") || journal.Contains("many") || !journal.Overflowed() {
		t.Error("the journal did not stop at its limit")
	}
	if journal.Clear(); journal.Contains("first") || journal.Overflowed() {
		t.Error("Clear left something")
	}
}

func TestDamagedState(t *testing.T) {
	for name, c := range map[string]struct {
		damage   func(string) string
		want     string
		setAside bool
	}{
		"torn last line": {func(text string) string { return text[:len(text)-3] }, "1", false},
		"flipped byte":   {func(text string) string { return strings.Replace(text, "\t2\n", "\t3\n", 1) }, "", true},
		"garbage":        {func(string) string { return "{not state" }, "", true},
		"empty":          {func(string) string { return "" }, "", true},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			s := mustOpen(t, dir)
			for _, value := range []string{"1", "2"} {
				s.Put("key", value)
				s = saveAndReopen(t, s, dir)
			}
			s.Close()
			path := filepath.Join(s.dir, mainFile)
			text, _ := os.ReadFile(path)
			os.WriteFile(path, []byte(c.damage(string(text))), 0o600)

			s = mustOpen(t, dir)
			_, err := os.Stat(path + ".corrupt")
			if got := s.Get("key"); got != c.want || (err == nil) != c.setAside || (len(s.Troubles) > 0) != c.setAside {
				t.Errorf("got %q, troubles %q, set aside: %v", got, s.Troubles, err == nil)
			}
			s.Put("key", "4")
			s = saveAndReopen(t, s, dir)
			defer s.Close()
			if s.Get("key") != "4" || len(s.Troubles) > 0 {
				t.Errorf("the session is not usable afterwards: %q", s.Troubles)
			}
		})
	}
}

func TestALaterFormatIsLeftAlone(t *testing.T) {
	dir := t.TempDir()
	s := mustOpen(t, dir)
	s.Close()
	os.WriteFile(filepath.Join(s.dir, mainFile), []byte(magic+" 99 0\n"), 0o600)
	if _, err := Open(dir, "id"); err == nil || !strings.Contains(err.Error(), "later release") {
		t.Errorf("Open: %v", err)
	}
}

func TestSweepDeletesOnlyOldSessions(t *testing.T) {
	dir := t.TempDir()
	current := mustOpen(t, dir)
	defer current.Close()
	other, _ := Open(dir, "other")
	other.Close()
	foreign := filepath.Join(sessionsDir(dir), "notes")
	os.Mkdir(foreign, 0o700)
	for _, c := range []struct {
		cutoff time.Duration
		want   int
	}{{-time.Hour, 0}, {time.Hour, 1}} {
		if swept := Sweep(dir, current, time.Now().Add(c.cutoff)); swept != c.want {
			t.Errorf("Sweep = %d; want %d", swept, c.want)
		}
	}
	if _, err := os.Stat(foreign); err != nil {
		t.Error(err)
	}
}

func TestATicketIsClaimedOnce(t *testing.T) {
	dir, args := t.TempDir(), map[string]any{"command": "ls", "n": 1.0}
	if err := LeaveTicket(dir, "tool", args, Ticket{Session: "s"}); err != nil {
		t.Fatal(err)
	}
	if _, ok := ClaimTicket(dir, "tool", map[string]any{"command": "other"}); ok {
		t.Error("another call claimed the ticket")
	}
	if ticket, ok := ClaimTicket(dir, "tool", args); !ok || ticket.Session != "s" {
		t.Errorf("got %v, %v", ticket, ok)
	}
	if _, ok := ClaimTicket(dir, "tool", args); ok {
		t.Error("the ticket was claimed twice")
	}
}

func FuzzKeyFile(f *testing.F) {
	f.Add(append([]byte(magic+" 1 0\n"), format([]Entry{{"a", "1"}, {"b", ""}})...))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := parseKeyFile(data)
		if err != nil {
			return
		}
		for _, entry := range file.entries(nil) {
			if got := file.get(entry.Key); got != entry.Value {
				t.Fatalf("get(%q) = %q, but entries has %q", entry.Key, got, entry.Value)
			}
		}
	})
}

func TestALentLockServesOthersAndSaveNoticesWhatTheyChanged(t *testing.T) {
	for changed, want := range map[string]error{"read": ErrOvertaken, "unread": nil} {
		dir := t.TempDir()
		slow := mustOpen(t, dir)
		slow.Put("written", "after "+slow.Get("read"))
		slow.Lend()

		other := mustOpen(t, dir)
		other.Put(changed, "1")
		saveAndReopen(t, other, dir).Close()

		if err := slow.Save(); err != want {
			t.Errorf("after a change of %q, Save = %v", changed, err)
		}
		slow = saveAndReopen(t, slow, dir)
		if slow.Get(changed) != "1" || (slow.Get("written") == "") != (want != nil) {
			t.Errorf("after a change of %q the session holds %q and %q", changed, slow.Get(changed), slow.Get("written"))
		}
		slow.Close()
	}
}

func TestASubagentsKeysLeaveTheMainFile(t *testing.T) {
	dir := t.TempDir()
	s := mustOpen(t, dir)
	s.put(mainFile, "task/a1", "as 0.1.0 kept it")
	if s = saveAndReopen(t, s, dir); s.Get("task/a1") != "as 0.1.0 kept it" {
		t.Error("the old place is not read")
	}
	s.Put("task/a1", "new")
	s = saveAndReopen(t, s, dir)
	defer s.Close()
	if s.Get("task/a1") != "new" || len(s.file(mainFile).entries(nil)) > 0 {
		t.Errorf("got %q, and the main file holds %v", s.Get("task/a1"), s.file(mainFile).entries(nil))
	}
	if s.Put("task/a1", ""); s.Get("task/a1") != "" {
		t.Error("a deleted key is back")
	}
}

func TestAHashedJournalFindsQuotationsAndKeepsNoText(t *testing.T) {
	dir := t.TempDir()
	s := mustOpen(t, dir)
	s.Journal("said", 1000).Append("from before")
	s.HashedJournal("said", 1000).Append("$ go test ./api\nsrc/main.go:12: key=hunter2 编译失败了")
	s = saveAndReopen(t, s, dir)
	defer s.Close()
	journal := s.HashedJournal("said", 1000)
	for quoted, want := range map[string]bool{
		"go  test": true, "main.go:12": true, "hunter2": true, "译失败": true, "from before": true,
		"main.go:13": false, "main.go:1": false, "test go": false, "失译": false,
	} {
		if journal.Contains(quoted) != want {
			t.Errorf("Contains(%q) = %v", quoted, !want)
		}
	}
	if stored := journal.text(); strings.Contains(stored, "hunter") || strings.Contains(stored, "编") || journal.Overflowed() {
		t.Errorf("it stores %q, and overflowed is %v", stored, journal.Overflowed())
	}
}

// storeUnindexed writes a session as a release without an index did.
func storeUnindexed(t *testing.T, dir, id, workspace, ledger string, updated time.Time) {
	s := Peek(dir, id)
	os.MkdirAll(s.dir, 0o700)
	path := filepath.Join(s.dir, mainFile)
	entries := []Entry{{"@id", strconv.Quote(id)}, {"@workspace", strconv.Quote(workspace)}, {ledgerKey, ledger}}
	if err := (&keyFile{}).save(path, entries, 0); err != nil {
		t.Fatal(err)
	}
	os.Chtimes(path, updated, updated)
}

func TestTheIndexFindsSessionsThatItDidNotSeeMade(t *testing.T) {
	dir, now := t.TempDir(), time.Now()
	mustOpen(t, dir).Close()
	storeUnindexed(t, dir, "asking", "/a", `{"entries":[{}]}`, now.Add(-2*time.Hour))
	storeUnindexed(t, dir, "newest", "/a", `{"entries":[]}`, now.Add(-time.Hour))
	storeUnindexed(t, dir, "elsewhere", "/b", "", now)
	os.Chtimes(sessionsDir(dir), now.Add(time.Second), now.Add(time.Second)) // past the file system's grain
	if latest, found, err := Latest(dir, "/a"); !found || latest.Fact("id") != "newest" {
		t.Errorf("Latest: found %v, %v", found, err)
	}
	if waiting, _ := Waiting(dir, "/a"); len(waiting) != 1 || waiting[0].Fact("id") != "asking" || !isIndexed(dir) {
		t.Errorf("%d sessions wait; indexed: %v", len(waiting), isIndexed(dir))
	}
	s, _ := Open(dir, "asking")
	s.Put(ledgerKey, `{"entries":[]}`)
	s.Save()
	s.Close()
	latest, _, _ := Latest(dir, "/a")
	if waiting, _ := Waiting(dir, ""); len(waiting) != 0 || latest.Fact("id") != "asking" {
		t.Errorf("after a ruling %d sessions wait, and the latest is %q", len(waiting), latest.Fact("id"))
	}
}

func TestSweepsDoALittleEachAndInTheEndAll(t *testing.T) {
	dir, old := t.TempDir(), time.Now().Add(-48*time.Hour)
	current := mustOpen(t, dir)
	defer current.Close()
	const sessions = 300
	for i := range sessions {
		storeUnindexed(t, dir, fmt.Sprint(i), "/a", "", old)
	}
	litter := []string{filepath.Join(dir, "told", "12ab"), filepath.Join(dir, "tickets", ".fg-1.tmp"), filepath.Join(current.dir, ".fg-2.tmp")}
	inUse := filepath.Join(current.dir, ".fg-3.tmp")
	for _, path := range litter {
		os.MkdirAll(filepath.Dir(path), 0o700)
		os.WriteFile(path, nil, 0o600)
		os.Chtimes(path, old, old)
	}
	os.WriteFile(inUse, nil, 0o600)
	total := 0
	for range sessions / 3 {
		swept := Sweep(dir, current, time.Now().Add(-24*time.Hour))
		if total += swept; swept > 10 {
			t.Fatalf("one sweep deleted %d sessions", swept)
		}
	}
	if _, err := os.Stat(inUse); total != sessions || err != nil {
		t.Errorf("%d sessions were swept; the file being written: %v", total, err)
	}
	for _, path := range litter {
		if _, err := os.Stat(path); err == nil {
			t.Errorf("%s is left", path)
		}
	}
}
