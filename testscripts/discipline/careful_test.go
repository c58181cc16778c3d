package discipline_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/focus-guard/focus-guard/engine"
)

// do sends calls as one parallel batch, none of which may be refused.
func (a *agent) do(batch ...call) {
	a.t.Helper()
	for i := range batch {
		if decision := a.pre(&batch[i]); decision.Action != engine.Pass {
			a.t.Fatalf("%v: %s", batch[i], decision.Reason)
		}
	}
	for _, c := range batch {
		if said := a.post(c).Context; strings.Contains(said, "fuse") || strings.Contains(said, "熔断") {
			a.t.Fatalf("after %v: %s", c, said)
		}
	}
}

func (a *agent) close(text string) {
	a.t.Helper()
	if decision := a.stop(text); decision.Action != engine.Pass {
		a.t.Fatalf("closing %q: %s", text, decision.Reason)
	}
}

// changing makes a command change files, and take a tick of the file system's clock as a real one does.
func changing(c call, change func()) call {
	result := c.effect
	c.effect = func() string { change(); time.Sleep(20 * time.Millisecond); return result() }
	return c
}

func failing(c call) call { c.failed = true; return c }

func fixBug(a *agent, n int) {
	file := fmt.Sprintf("src/bug%d.go", n)
	a.prompt("fix the parser's off-by-one")
	a.do(a.search("parse", file+":1:package src"), a.shell("git status --short", ""))
	a.do(a.read(file), a.readRange("build.log", 10*n+1))
	for attempt := range 4 {
		a.do(failing(a.shell("go test ./...", "FAIL TestParse")))
		a.do(a.edit(file, fmt.Sprint("// attempt ", attempt)))
	}
	a.do(a.shell("go test ./...", "ok"))
	a.close("The bound at " + file + ":2 was off by one. Fixed.")

	a.prompt("commit it")
	a.do(a.shell("git add -A && git commit -m 'Fix the bound'", "1 file changed"))
	a.close("Committed.")

	a.prompt("thanks, and reword the comment you added")
	a.do(a.edit(file, "// reworded"))
	a.close("Done.")
}

func addFeature(a *agent, n int) {
	file, generated := fmt.Sprintf("src/feature%d.go", n), fmt.Sprintf("gen/table%d.go", n)
	a.prompt("添加一个导出功能")
	a.do(a.shell("ls src", "bug0.go"))
	a.do(a.create(file, "package src"), a.create(file+".md", "# Notes"))
	a.do(changing(a.shell("go generate ./... && gofmt -w .", ""), func() { a.save(file, "package src\n"); a.save(generated, "package gen\n") }))
	a.do(a.edit(file, "// after formatting"), a.edit(generated, "// by hand"))
	a.do(changing(a.shell("mv "+file+" "+file+".txt", ""), func() {
		if err := os.Rename(filepath.Join(a.workspace, file), filepath.Join(a.workspace, file+".txt")); err != nil {
			a.t.Fatalf("%v", err)
		}
	}))
	a.do(a.edit(file+".txt", "// moved"))
	for range 5 {
		a.do(a.shell("sleep 5; tail -1 build.log", "compiling"))
	}
	for range 2 {
		a.do(changing(a.shell("go test ./... > test.log 2>&1", ""), func() { a.save("test.log", "ok") }))
		a.do(a.shell("tail -5 test.log", "ok"), a.edit(generated, "// again"))
	}
	a.do(a.shell("go test ./...", "ok"))
	a.close("已完成，运行`go test ./...`全部通过。")
}

func survey(a *agent, n int) {
	a.prompt("where is the configuration loaded, and is any of it dead?")
	var hits []string
	for i := range 20 {
		hits = append(hits, fmt.Sprintf("pkg%d/config.go:1:package config", i))
		a.do(a.search(fmt.Sprint("option", i), strings.Join(hits, "\n")))
	}
	report := fmt.Sprintf("[subagent summary] task: survey %d | result: one loader | problems: none | files: src/bug0.go:1", n)
	delegation := a.delegate("Find the loaders", report)
	delegation.effect = func(result func() string) func() string {
		return func() string {
			if a.host != "zcode" && a.host != "dsh-bridge" {
				child := a.subagent(fmt.Sprint("child", n))
				child.prompt("Find the loaders")
				child.do(child.read("src/bug0.go"))
				child.do(child.edit("src/bug0.go", "// seen"))
				child.close(report)
			}
			return result()
		}
	}(delegation.effect)
	a.do(delegation)
	a.close("It is loaded in pkg3/config.go, and none of it is dead.")
	a.start([]string{"compact", "resume"}[n%2])
}

func TestACarefulAgentIsNeverRefused(t *testing.T) {
	w := newWorld(t)
	hosts := []string{"claude", "zcode", "codex", "dsh", "dsh-bridge"}
	if testing.Short() {
		hosts = hosts[:1]
	}
	for _, host := range hosts {
		t.Run(host, func(t *testing.T) {
			a := w.agent(t, host, "session-"+host, host)
			a.save("build.log", strings.Repeat("compiling\n", 20000))
			for n := range 6 {
				a.save(fmt.Sprintf("src/bug%d.go", n), "package src\n")
			}
			time.Sleep(20 * time.Millisecond)
			a.start("startup")
			for n := range 5 { // of five tasks each
				fixBug(a, n)
				addFeature(a, n)
				survey(a, n)
			}

			// The guard was awake all along.
			a.prompt("one more thing")
			a.do(a.shell("ls", "src"))
			if decision := a.try(a.edit("src/bug5.go", "// unread")); decision.Action != engine.Deny {
				t.Errorf("a blind write got %+v", decision)
			}
		})
	}
}
