package codex

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"
)

const (
	listTimeout  = 10 * time.Second
	maxListBytes = 4 << 20
)

// listedHook is a hook that Codex would load.
type listedHook struct {
	Key, EventName, Command, CurrentHash string
}

// listHooks asks `codex app-server`, which contacts no model. That command is
// experimental, so getting no answer is not an error.
func listHooks(ctx context.Context, program, dir string, flags []string) (hooks []listedHook, answered bool) {
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	// The server stops at the end of its input, so that stays open.
	idle, hangUp := io.Pipe()
	defer hangUp.Close()
	requests := fmt.Sprintf(`{"id":1,"method":"initialize","params":{"clientInfo":{"name":"focus-guard","version":"0"}}}
{"method":"initialized"}
{"id":2,"method":"hooks/list","params":{"cwds":[%s]}}
`, quoted(dir))

	replies, stdout := io.Pipe()
	var server sync.WaitGroup
	server.Go(func() {
		_, _ = process{
			program: program, args: append([]string{"app-server"}, flags...), dir: dir,
			stdin: io.MultiReader(strings.NewReader(requests), idle), stdout: stdout, stderr: io.Discard,
		}.run(ctx)
		stdout.Close()
	})
	hooks, answered = readHookList(io.LimitReader(replies, maxListBytes))
	replies.Close()
	hangUp.Close()
	cancel()
	server.Wait()
	return hooks, answered
}

func readHookList(replies io.Reader) (hooks []listedHook, answered bool) {
	for decoder := json.NewDecoder(replies); ; {
		var reply struct {
			ID     int
			Result struct {
				Data []struct{ Hooks []listedHook }
			}
		}
		if decoder.Decode(&reply) != nil || reply.ID == 2 && len(reply.Result.Data) == 0 {
			return nil, false
		}
		if reply.ID == 2 {
			return reply.Result.Data[0].Hooks, true
		}
	}
}
