// Package judge is the Starlark module "judge": it puts a question to the one
// program that the settings name. A rule cannot choose the program.
//
//	ask(question, timeout_ms)
//	    Writes the dict question, as a line of JSON, to the program's input.
//	    Returns (the last line of its output as a dict, None), or (None, what
//	    went wrong). The wait is never longer than 2.5 s.
package judge

import (
	"bytes"
	"context"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"go.starlark.net/lib/json"
	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"github.com/focus-guard/focus-guard/starlib"
)

const (
	// longest leaves the rules time to answer before the host gives up on the hook.
	longest = 2500 * time.Millisecond
	// pipeGrace is how long a child that outlives the judge may hold its output open.
	pipeGrace  = 100 * time.Millisecond
	keptOutput = 64 << 10
)

// Module returns the module. program gives the judge's argv for a thread.
func Module(program func(*starlark.Thread) []string) *starlarkstruct.Module {
	ask := func(
		thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
	) (starlark.Value, error) {
		var question *starlark.Dict
		var milliseconds int32
		err := starlark.UnpackArgs(b.Name(), args, kwargs, "question", &question, "timeout_ms", &milliseconds)
		if err != nil {
			return nil, err
		}
		world, err := starlib.WorldOf(thread)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", b.Name(), err)
		}
		input, err := starlark.Call(thread, json.Module.Members["encode"], starlark.Tuple{question}, nil)
		if err != nil {
			return nil, err
		}
		line := string(input.(starlark.String)) + "\n"
		return world.Unlocked("judge "+line, func() (starlark.Value, error) {
			var answer starlark.Value = starlark.None
			output, err := run(world, program(thread), line, min(time.Duration(milliseconds)*time.Millisecond, longest))
			if err == nil {
				answer, err = lastObject(thread, output)
			}
			return starlark.Tuple{answer, starlib.Problem(err)}, nil
		})
	}
	return starlib.NewModule("judge", map[string]starlib.Func{"ask": ask})
}

// run gives a repository no say in what starts: the program's path is absolute,
// it runs in its own folder, and it gets no variable that loads code.
func run(world *starlib.World, argv []string, input string, limit time.Duration) ([]byte, error) {
	if len(argv) == 0 {
		return nil, errors.New("no judge is set")
	}
	if world.StandIns != nil {
		return nil, errors.New("no judge is asked about a recording")
	}
	program := argv[0]
	if rest, atHome := strings.CutPrefix(program, "~/"); atHome {
		program = filepath.Join(world.UserHome, rest)
	}
	if !filepath.IsAbs(program) {
		return nil, fmt.Errorf("%s is not an absolute path", argv[0])
	}
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	var output tail
	cmd := exec.CommandContext(ctx, program, argv[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.WaitDelay = strings.NewReader(input), &output, pipeGrace
	cmd.Dir, cmd.Env = filepath.Dir(program), []string{}
	for name := range strings.FieldsSeq("PATH HOME LANG TMPDIR USERPROFILE SYSTEMROOT TEMP") {
		if value := world.Getenv(name); value != "" {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	endAll, err := startGroup(cmd)
	if err != nil {
		return nil, err
	}
	defer endAll()
	if err = cmd.Wait(); err == nil || errors.Is(err, exec.ErrWaitDelay) {
		return output, nil
	}
	if ctx.Err() != nil {
		err = fmt.Errorf("no answer in %v", limit)
	}
	return nil, err
}

// tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(more []byte) (int, error) {
	*t = append(*t, more...)
	*t = (*t)[max(0, len(*t)-keptOutput):]
	return len(more), nil
}

func lastObject(thread *starlark.Thread, output []byte) (starlark.Value, error) {
	output = bytes.TrimSpace(output)
	line := bytes.TrimLeft(output[bytes.LastIndexByte(output, '\n')+1:], "\uFEFF \t")
	// Unlike Starlark's decoder, this one has a limit on depth.
	if stdjson.Valid(line) && line[0] == '{' {
		object, err := starlark.Call(thread, json.Module.Members["decode"], starlark.Tuple{starlark.String(line)}, nil)
		if err == nil {
			return object, nil
		}
	}
	return starlark.None, errors.New("its last line is not a JSON object")
}
