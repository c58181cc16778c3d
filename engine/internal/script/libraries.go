package script

import (
	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"github.com/focus-guard/focus-guard/starlib/casefile"
	"github.com/focus-guard/focus-guard/starlib/env"
	"github.com/focus-guard/focus-guard/starlib/files"
	"github.com/focus-guard/focus-guard/starlib/re"
	"github.com/focus-guard/focus-guard/starlib/shell"
	"github.com/focus-guard/focus-guard/starlib/text"
)

// libraries returns the modules of starlib, each under its own name.
func libraries() starlark.StringDict {
	named := make(starlark.StringDict, 32)
	for _, library := range []*starlarkstruct.Module{
		casefile.Module(),
		env.Module(),
		files.Module(),
		re.Module(),
		shell.Module(),
		text.Module(),
	} {
		named[library.Name] = library
	}
	return named
}
