package script

import (
	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/starlib"
	"github.com/focus-guard/focus-guard/starlib/modules"
)

// libraries returns the modules of starlib, each under its own name.
func libraries() starlark.StringDict { return modules.All(judgeProgram) }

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
