package checkpoint

import (
	"fmt"
	"time"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/internal/checkpoint"
	"github.com/focus-guard/focus-guard/starlib"
	"github.com/focus-guard/focus-guard/starlib/internal/argument"
)

type policy struct{ checkpoint.Policy }

// Unpack implements starlark.Unpacker.
func (p *policy) Unpack(value starlark.Value) error {
	var recheck, retry, keepFor, late int64
	err := argument.UnpackDict("policy", value,
		"max_files", &p.MaxFiles, "max_bytes", &p.MaxBytes, "recheck_ms", &recheck, "retry_ms", &retry,
		"file_bytes", &p.FileBytes,
		"target_bytes", &p.TargetBytes, "call_files", &p.CallFiles, "call_bytes", &p.CallBytes,
		"store_bytes", &p.StoreBytes, "keep_tasks", &p.KeepTasks, "keep_ms", &keepFor,
		"late_ms", &late,
		"regenerable", (*starlib.Strings)(&p.Regenerable), "regenerable_files", &p.RegenerableFiles,
		"skip", (*starlib.Strings)(&p.Skip),
		"test_output?", (*starlib.Strings)(&p.TestOutput), "secret_names?", (*starlib.Strings)(&p.SecretNames),
		"harmless_names?", (*starlib.Strings)(&p.HarmlessNames), "hand_files?", &p.HandFiles,
	)
	if err != nil {
		return err
	}
	p.Recheck, p.KeepFor = time.Duration(recheck)*time.Millisecond, time.Duration(keepFor)*time.Millisecond
	p.Retry, p.Late = time.Duration(retry)*time.Millisecond, time.Duration(late)*time.Millisecond
	return nil
}

type info struct{ checkpoint.Info }

// Unpack implements starlark.Unpacker.
func (i *info) Unpack(value starlark.Value) error {
	return argument.UnpackDict("info", value, "session", &i.Session, "prompt", &i.Prompt, "delegated", &i.Delegated)
}

type call struct{ checkpoint.Call }

// Unpack implements starlark.Unpacker.
func (c *call) Unpack(value starlark.Value) error {
	return argument.UnpackDict("call", value,
		"id", &c.ID, "key", &c.Key, "title", &c.Title, "paths", (*starlib.Strings)(&c.Paths),
		"reach?", (*string)(&c.Reach), "roots?", (*starlib.Strings)(&c.Roots),
		"guessed?", (*starlib.Strings)(&c.Guessed), "unlinks?", (*starlib.Strings)(&c.Unlinks),
		"destroys?", (*starlib.Strings)(&c.Destroys), "program?", &c.Program, "spares_git?", &c.SparesGit,
		"moves?", (*texts)(&c.Moves), "writes?", (*texts)(&c.Writes), "deletes?", &c.Deletes, "leaves_job?",
		&c.LeavesJob,
	)
}

// texts is a dict from strings to strings.
type texts map[string]string

// Unpack implements starlark.Unpacker.
func (t *texts) Unpack(value starlark.Value) error {
	dict, isDict := value.(*starlark.Dict)
	if !isDict {
		return fmt.Errorf("got %s, want dict", value.Type())
	}
	*t = texts{}
	for key, text := range dict.Entries() {
		var pair starlib.Strings
		if err := pair.Unpack(starlark.Tuple{key, text}); err != nil {
			return err
		}
		(*t)[pair[0]] = pair[1]
	}
	return nil
}
