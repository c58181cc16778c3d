package script

import (
	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"github.com/focus-guard/focus-guard/starlib"
	"github.com/focus-guard/focus-guard/starlib/casefile"
	"github.com/focus-guard/focus-guard/starlib/checkpoint"
	"github.com/focus-guard/focus-guard/starlib/env"
	"github.com/focus-guard/focus-guard/starlib/files"
	"github.com/focus-guard/focus-guard/starlib/judge"
	"github.com/focus-guard/focus-guard/starlib/re"
	"github.com/focus-guard/focus-guard/starlib/shell"
	"github.com/focus-guard/focus-guard/starlib/text"
)

// libraries returns the modules of starlib, each under its own name.
func libraries() starlark.StringDict {
	named := make(starlark.StringDict, 32)
	for _, library := range []*starlarkstruct.Module{
		casefile.Module(),
		checkpoint.Module(),
		env.Module(),
		files.Module(),
		judge.Module(judgeProgram),
		re.Module(),
		shell.Module(),
		text.Module(),
	} {
		named[library.Name] = library
	}
	return named
}

// judgeProgram reads the setting sentinel.judge here, and not in a rule, so that
// rules can start no other program.
func judgeProgram(thread *starlark.Thread) []string {
	var argv starlib.Strings
	table, _ := thread.Local(contextKey).(*Context).settings.find("sentinel")
	if sentinel, ok := table.(*settings); ok {
		if program := sentinel.value("judge"); program != nil {
			argv.Unpack(program)
		}
	}
	return argv
}
