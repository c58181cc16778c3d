package main

import (
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/focus-guard/focus-guard/internal/pace"
)

// Every script that plays a host must pass just the same if one fg serve gets its events.
func TestGoldensThroughServe(t *testing.T) {
	if *update || pace.Slowdown > 1 || testing.Short() {
		t.Skip("the goldens are written, raced and tried quickly through the hook")
	}
	runScripts(t, true)
}

var hostEvent = regexp.MustCompile(`(?m)^(! )?(start|prompt|close|pre|post|call|sh|ran)\b`)

func playsNoHost(script string) bool {
	text, _ := os.ReadFile(script)
	return !hostEvent.Match(text)
}

// scriptVariables names every variable that a script sets, since testscript does not list an environment.
var scriptVariables = sync.OnceValue(func() []string {
	names := []string{clockVariable}
	scripts, _ := filepath.Glob("../../testscripts/*/*.txtar")
	for _, script := range scripts {
		text, _ := os.ReadFile(script)
		for _, line := range regexp.MustCompile(`(?m)^(\[.*\] )?env .*`).FindAllString(string(text), -1) {
			for _, match := range regexp.MustCompile(`(\w+)=`).FindAllStringSubmatch(line, -1) {
				names = append(names, match[1])
			}
		}
	}
	return names
})

// scriptServer is a script's fg serve. It lives until the script changes how a hook would be started.
type scriptServer struct {
	variables []string
	startedAs []string
	process   *exec.Cmd
	input     io.WriteCloser
	answers   *json.Decoder
}

func newScriptServer(env *testscript.Env) *scriptServer {
	server := &scriptServer{variables: slices.Clone(scriptVariables())}
	for _, variable := range env.Vars {
		name, _, _ := strings.Cut(variable, "=")
		server.variables = append(server.variables, name)
	}
	env.Defer(server.stop)
	return server
}

func (server *scriptServer) send(ts *testscript.TestScript, flags []string, payload []byte) hookAnswer {
	var env []string
	for _, name := range server.variables {
		if value := ts.Getenv(name); value != "" {
			env = append(env, name+"="+value)
		}
	}
	if how := slices.Concat(flags, env, []string{ts.MkAbs(".")}); !slices.Equal(how, server.startedAs) {
		server.stop()
		server.start(ts, flags, env)
		server.startedAs = how
	}
	_, err := server.input.Write(append(payload, '\n'))
	ts.Check(err)
	var answer hookAnswer
	ts.Check(server.answers.Decode(&answer))
	// As after a program, the script can match only the last event's output.
	for stream, text := range map[io.Writer]string{ts.Stdout(): answer.Stdout, ts.Stderr(): answer.Stderr} {
		stream.(*strings.Builder).Reset()
		io.WriteString(stream, text)
	}
	return answer
}

func (server *scriptServer) start(ts *testscript.TestScript, flags, env []string) {
	server.process = exec.Command("fg", append([]string{"serve"}, flags...)...)
	server.process.Dir, server.process.Env = ts.MkAbs("."), env
	output, err := server.process.StdoutPipe()
	ts.Check(err)
	server.input, err = server.process.StdinPipe()
	ts.Check(err)
	ts.Check(server.process.Start())
	server.answers = json.NewDecoder(output)
}

func (server *scriptServer) stop() {
	if server.input != nil {
		server.input.Close()
		server.process.Wait()
	}
}
