package modules_test

import (
	"testing"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
	"go.starlark.net/starlarktest"
	"go.starlark.net/syntax"

	"github.com/focus-guard/focus-guard/starlib/internal/re"
	"github.com/focus-guard/focus-guard/starlib/internal/text"
)

func TestPureModules(t *testing.T) {
	for _, module := range []*starlarkstruct.Module{re.Module(), text.Module()} {
		t.Run(module.Name, func(t *testing.T) {
			thread := &starlark.Thread{Load: func(*starlark.Thread, string) (starlark.StringDict, error) {
				return starlarktest.LoadAssertModule()
			}}
			starlarktest.SetReporter(thread, t)
			_, err := starlark.ExecFileOptions(&syntax.FileOptions{}, thread, "testdata/"+module.Name+".star", nil, starlark.StringDict{module.Name: module})
			if err != nil {
				t.Fatal(err)
			}
		})
	}
}
