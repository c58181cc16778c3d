package checkpoint

import (
	"time"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/internal/checkpoint"
	"github.com/focus-guard/focus-guard/starlib"
	"github.com/focus-guard/focus-guard/starlib/internal/argument"
)

type policy struct{ checkpoint.Policy }

// Unpack implements starlark.Unpacker.
func (p *policy) Unpack(value starlark.Value) error {
	var recheck, retry, keepFor, settle, longestCall int64
	err := argument.UnpackDict("policy", value,
		"max_files", &p.MaxFiles, "max_bytes", &p.MaxBytes, "recheck_ms", &recheck, "retry_ms", &retry,
		"file_bytes", &p.FileBytes,
		"target_bytes", &p.TargetBytes, "call_files", &p.CallFiles, "call_bytes", &p.CallBytes,
		"store_bytes", &p.StoreBytes, "keep_tasks", &p.KeepTasks, "keep_ms", &keepFor,
		"settle_ms", &settle, "longest_call_ms", &longestCall,
		"regenerable", (*starlib.Strings)(&p.Regenerable), "regenerable_files", &p.RegenerableFiles,
		"skip", (*starlib.Strings)(&p.Skip), "secret_names", (*starlib.Strings)(&p.SecretNames),
		"harmless_names", (*starlib.Strings)(&p.HarmlessNames), "secret_shapes", (*argument.Shapes)(&p.SecretShapes),
	)
	if err != nil {
		return err
	}
	p.Recheck, p.KeepFor = time.Duration(recheck)*time.Millisecond, time.Duration(keepFor)*time.Millisecond
	p.Retry = time.Duration(retry) * time.Millisecond
	p.Settle, p.LongestCall = time.Duration(settle)*time.Millisecond, time.Duration(longestCall)*time.Millisecond
	return nil
}

type info struct{ checkpoint.Info }

// Unpack implements starlark.Unpacker.
func (i *info) Unpack(value starlark.Value) error {
	return argument.UnpackDict("info", value, "session", &i.Session, "prompt", &i.Prompt, "delegated", &i.Delegated)
}

type call struct {
	key, reach string
	paths      starlib.Strings
	moves      map[string]string
}

// Unpack implements starlark.Unpacker.
func (c *call) Unpack(value starlark.Value) error {
	var moves *starlark.Dict
	err := argument.UnpackDict("call", value, "key", &c.key, "reach", &c.reach, "paths", &c.paths, "moves", &moves)
	if err != nil {
		return err
	}
	c.moves = map[string]string{}
	for to, from := range moves.Entries() {
		var pair starlib.Strings
		if err := pair.Unpack(starlark.Tuple{to, from}); err != nil {
			return err
		}
		c.moves[pair[0]] = pair[1]
	}
	return nil
}

func (c *call) enter(task *checkpoint.Task) error {
	return task.Enter(c.key, checkpoint.Reach(c.reach), c.paths, c.moves)
}
