package discipline_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/focus-guard/focus-guard/engine"
	"github.com/focus-guard/focus-guard/engine/author"
)

// moves is what a seeded session draws from. None has an effect that a refusal would withhold from the files.
func moves(a *agent, n int) []func() engine.Decision {
	try := func(c call) func() engine.Decision {
		return func() engine.Decision { return a.try(c) }
	}
	say := func(speak func(string) engine.Decision, text string) func() engine.Decision {
		return func() engine.Decision { return speak(text) }
	}
	file := sources[n%len(sources)]
	write := a.fileTool("Write", file, args{"content": "x"}, returning(""))
	return []func() engine.Decision{
		try(a.read(file)), try(a.read("a.go")), try(write), try(a.shell(fmt.Sprint("ls dir", n), "a")),
		try(failing(a.shell("go test ./...", "FAIL"))), try(a.shell("cat big.txt", "")), try(a.shell("git push", "")),
		try(a.shell("git log | head -1", "a\nb")), try(a.delegate("look", "a report")), try(a.shell("mkdir new", "")),
		try(a.shell("cat .env", "")), try(a.shell("focus-guard trust", "")), try(a.shell("rg x", "a/a.go:1:x\nb/b.go:1:x\nc/c.go:1:x")),
		say(a.stop, "Done."), say(a.stop, "No evidence found."), say(a.stop, "The tests pass: a.go:1."), say(a.stop, "[fuse] stuck"),
		say(a.prompt, "fix it"), say(a.prompt, "y"), say(a.prompt, "pardon"), say(a.prompt, "continue"),
	}
}

// verdicts plays a seeded session, and returns who refused each step, or "".
func verdicts(t *testing.T, w *world, seed uint64) (by []string) {
	name := fmt.Sprint("session-", seed)
	a := w.agent(t, "claude", name, name)
	a.layOut()
	a.save(".env", "KEY=made-up-value\n")
	a.start("startup")
	a.prompt("fix it")
	random := rand.New(rand.NewPCG(seed, 1))
	for n := range 12 {
		all := moves(a, n)
		by = append(by, all[random.IntN(len(all))]().Statute)
	}
	return by
}

func configured(t *testing.T, config string) *world {
	w := newWorld(t)
	if err := os.MkdirAll(w.guard.Home(), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(w.guard.Home(), "config.toml"), []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	return w
}

// hasRecords reports whether a statute had a say in a session.
func hasRecords(w *world, seed uint64, statute string) bool {
	log, _ := os.ReadFile(w.guard.AuditLog(filepath.Join(w.dir, fmt.Sprint("session-", seed))))
	return strings.Contains(string(log), fmt.Sprintf(`"statute":%q`, statute))
}

func TestOneSwitchChangesOnlyItsOwnStatute(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays every session twice for each statute")
	}
	const sessions = 10
	all := newWorld(t)
	var baseline [sessions][]string
	for seed := range baseline {
		baseline[seed] = verdicts(t, all, uint64(seed))
	}
	if refusers := slices.Compact(slices.Sorted(slices.Values(slices.Concat(baseline[:]...)))); len(refusers) < 9 {
		t.Fatalf("the sessions meet only %q", refusers)
	}
	rules, err := author.Open(engine.Options{Home: all.guard.Home()}, all.dir)
	if err != nil {
		t.Fatal(err)
	}
	items, err := rules.List()
	if err != nil {
		t.Fatal(err)
	}
	for _, item := range items {
		if item.Kind != "statute" || item.Mode != "on" {
			continue
		}
		t.Run(item.Name, func(t *testing.T) {
			t.Parallel()
			off := configured(t, fmt.Sprintf("statutes.%s = 'off'", item.Name))
			observing := configured(t, fmt.Sprintf("statutes.%s = 'observe'", item.Name))
			for seed, want := range baseline {
				got := verdicts(t, off, uint64(seed))
				if watched := verdicts(t, observing, uint64(seed)); !slices.Equal(watched, got) {
					t.Errorf("session %d: observing gives %q, but off gives %q", seed, watched, got)
				}
				// Once it has refused something or tripped the fuse, the session rightly takes another course.
				tookPart := hasRecords(all, uint64(seed), item.Name) || item.Name == "ladder" && slices.Contains(want, "fuse-exit")
				if !tookPart && !slices.Equal(got, want) {
					t.Errorf("session %d: off gives %q, but on gives %q", seed, got, want)
				}
			}
		})
	}
}
