package engine_test

import (
	"fmt"
	"os"

	"github.com/focus-guard/focus-guard/engine"
)

func Example() {
	dir, _ := os.MkdirTemp("", "example")
	defer os.RemoveAll(dir)
	guard := engine.New(engine.Options{Home: dir + "/home"})

	for _, command := range []string{"git log --grep push", "git -C api push"} {
		decision := guard.Handle(engine.Event{
			Kind: engine.PreTool, Host: "claude", Session: "example", Cwd: dir,
			Tool: engine.Tool{Name: "Bash", Args: map[string]any{"command": command}},
		})
		fmt.Printf("%s %q\n", decision.Action, decision.Signature)
	}
	// Output:
	// pass ""
	// deny "git-push"
}
