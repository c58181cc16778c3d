package codex

import (
	"context"
	"io"
	"strings"
	"time"
)

const (
	probeTimeout = 15 * time.Second
	probeChars   = 2000
)

// Installation is what a Codex program says of itself. The codes are as in a Result.
type Installation struct {
	// Version is what `codex --version` prints.
	Version     string `json:"version"`
	VersionCode string `json:"version_code"`
	// LoginCode is all that is kept of `codex login status`, which prints part of the key.
	LoginCode string `json:"login_code"`
}

// Probe asks a Codex program for its version and whether it is logged in.
func Probe(ctx context.Context, program string) Installation {
	ask := func(stdout io.Writer, args ...string) string {
		ctx, cancel := context.WithTimeoutCause(ctx, probeTimeout, timedOut)
		defer cancel()
		noInput := strings.NewReader("")
		code, _ := process{program: program, args: args, stdin: noInput, stdout: stdout, stderr: io.Discard}.run(ctx)
		return code
	}
	version := &head{limit: probeChars}
	found := Installation{VersionCode: ask(version, "--version"), LoginCode: ask(io.Discard, "login", "status")}
	found.Version = strings.TrimSpace(version.excerpt().Text)
	return found
}
