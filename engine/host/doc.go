// Package host translates between each host's hook protocol and the engine:
// a payload becomes an [engine.Event], and an [engine.Decision] becomes what
// the hook prints and its exit status.
//
// The hosts are "zcode", "claude", "codex", "dsh" (the native plugin) and
// "dsh-bridge" (DSH's Claude Code bridge). All but "dsh" send a dialect of
// Claude Code's payload; all five get a dialect of its answer.
//
// A tool result that only says that work has started in the background has
// the status "async_launched", whatever the host calls it.
package host

const (
	zcode     = "zcode"
	claude    = "claude"
	codex     = "codex"
	dsh       = "dsh"
	dshBridge = "dsh-bridge"
)

// launched is the status of a launch receipt.
const launched = "async_launched"

// delegated is the source of a prompt that an agent gave its subagent.
const delegated = "delegation"
