package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/cmd/internal/cli"
)

var update = flag.Bool("update", false, "rewrite the goldens that the scripts compare against")

func TestMain(m *testing.M) {
	// Under -race each of the thousands of programs started would sleep 1 s as it exits.
	os.Setenv("GORACE", "atexit_sleep_ms=0 "+os.Getenv("GORACE"))
	testscript.Main(sharingRules{m}, map[string]func(){
		"fg":          func() { os.Exit(cli.Main(scriptedApp(), cli.HandedOver)) },
		"focus-guard": func() { os.Exit(cli.Main(scriptedApp(), heavy...)) },
	})
}

// builtinCache spares each script and scenario the compiling of the built-in rules.
var builtinCache string

type sharingRules struct{ *testing.M }

func (m sharingRules) Run() int {
	var err error
	if builtinCache, err = os.MkdirTemp("", "rules"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(builtinCache)
	return m.M.Run()
}

// These reach only the test's own mains: the real programs have no such variables.
const (
	cacheVariable        = "SCRIPT_BUILTIN_CACHE"
	clockVariable        = "SCRIPT_CLOCK"
	stdinVariable        = "SCRIPT_STDIN"
	organisationVariable = "SCRIPT_ORGANISATION"
)

func scriptedApp() *app.App {
	if path := os.Getenv(stdinVariable); path != "" {
		os.Stdin, _ = os.Open(path)
	}
	ahead, _ := time.ParseDuration(os.Getenv(clockVariable))
	a := &app.App{}
	a.Organisation = os.Getenv(organisationVariable)
	a.BuiltinCache = os.Getenv(cacheVariable)
	a.Now = func() time.Time { return time.Now().Add(ahead) }
	return a
}

// With -short, only the first script of these topics is played.
var topicsWithoutStatutes = strings.Fields("audit authoring codex install mcp organisation replay storage")

func TestScripts(t *testing.T) { runScripts(t, false) }

func runScripts(t *testing.T, throughServe bool) {
	topics, err := os.ReadDir("../../testscripts")
	if err != nil {
		t.Fatal(err)
	}
	for _, topic := range topics {
		scripts, _ := filepath.Glob(filepath.Join("../../testscripts", topic.Name(), "*.txtar"))
		if throughServe {
			scripts = slices.DeleteFunc(scripts, playsNoHost)
		}
		if len(scripts) == 0 {
			continue
		}
		if testing.Short() && slices.Contains(topicsWithoutStatutes, topic.Name()) {
			scripts = scripts[:1]
		}
		t.Run(topic.Name(), func(t *testing.T) {
			t.Parallel()
			refuseEarlyStops(t, scripts)
			testscript.Run(t, testscript.Params{
				Files:               scripts,
				UpdateScripts:       *update,
				RequireExplicitExec: true,
				Cmds:                hostCommands,
				Setup: func(env *testscript.Env) error {
					home := t.TempDir()
					env.Setenv("HOME", home)
					if topic.Name() == "install" {
						env.Setenv("PATH", withoutClaudeCode(env.Getenv("PATH")))
					}
					env.Setenv(organisationVariable, filepath.Join(t.TempDir(), "organisation"))
					env.Setenv("USERPROFILE", home)
					env.Setenv(cacheVariable, builtinCache)
					first := &speaker{host: "claude", settings: map[string]string{}, scratch: t.TempDir()}
					env.Values[speakerKey{}] = first
					if throughServe {
						env.Values[speakerKey{}].(*speaker).server = newScriptServer(env)
					}
					return nil
				},
			})
		})
	}
}

// withoutClaudeCode keeps install and doctor from asking a person's own Claude Code for its version.
func withoutClaudeCode(path string) string {
	dirs := slices.DeleteFunc(filepath.SplitList(path), func(dir string) bool {
		_, err := exec.LookPath(filepath.Join(dir, "claude"))
		return err == nil
	})
	return strings.Join(dirs, string(os.PathListSeparator))
}

// refuseEarlyStops keeps testscript's own stop, easily typed for close, from
// ending a script as passed.
func refuseEarlyStops(t *testing.T, scripts []string) {
	for _, script := range scripts {
		archive, err := txtar.ParseFile(script)
		if err != nil {
			t.Fatal(err)
		}
		if regexp.MustCompile(`(?m)^(! )?stop\b`).Match(archive.Comment) {
			t.Errorf("%s: stop ends a script; a closing is sent with close", script)
		}
	}
}
