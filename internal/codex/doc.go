// Package codex runs one task in the Codex CLI and leaves no process behind.
//
// It only acts and observes. Whether a task may run, where, in which sandbox
// and for how long is for the caller to decide.
package codex
