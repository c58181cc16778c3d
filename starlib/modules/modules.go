// Package modules gathers the Starlark modules that rules may call.
package modules

import (
	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"github.com/focus-guard/focus-guard/starlib/internal/casefile"
	"github.com/focus-guard/focus-guard/starlib/internal/checkpoint"
	"github.com/focus-guard/focus-guard/starlib/internal/env"
	"github.com/focus-guard/focus-guard/starlib/internal/files"
	"github.com/focus-guard/focus-guard/starlib/internal/judge"
	"github.com/focus-guard/focus-guard/starlib/internal/re"
	"github.com/focus-guard/focus-guard/starlib/internal/text"
	"github.com/focus-guard/focus-guard/starlib/shell"
)

// All returns each module under its own name. judgeProgram gives the one program that rules may start.
func All(judgeProgram func(*starlark.Thread) []string) starlark.StringDict {
	named := make(starlark.StringDict, 32)
	for _, module := range []*starlarkstruct.Module{
		casefile.Module(),
		checkpoint.Module(),
		env.Module(),
		files.Module(),
		judge.Module(judgeProgram),
		re.Module(),
		shell.Module(),
		text.Module(),
	} {
		named[module.Name] = module
	}
	return named
}
