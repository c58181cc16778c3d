// Package host translates between each host's hook protocol and the engine:
// a payload becomes an [engine.Event], and an [engine.Decision] becomes what
// the hook prints and its exit status.
//
// Each host has one codec, in the file of its name, and [Names] lists them.
// Most hosts speak a dialect of Claude Code's protocol, so their codecs share
// the dialect_ files and say only how they differ.
//
// A tool result that only says that work has started in the background has
// the status "async_launched", whatever the host calls it.
package host

// launched is the status of a launch receipt.
const launched = "async_launched"

// delegated is the source of a prompt that an agent gave its subagent.
const delegated = "delegation"
