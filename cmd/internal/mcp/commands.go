// Package mcp offers the guard's tools to agents: to most hosts as an MCP
// server, and to the DSH plugin as a command.
package mcp

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
)

// Commands returns this package's part of the command line.
func Commands(a *app.App) []*cobra.Command {
	server := &cobra.Command{
		Use:   "mcp",
		Short: "Serve the guard's tools to a host, over stdio",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx, stop := untilSignal(cmd.Context())
			defer stop()
			return serve(ctx, a)
		},
	}
	return []*cobra.Command{server, toolCommand(a)}
}

// untilSignal turns a signal into a cancellation, so that a tool can end what
// it started. SIGPIPE is what a progress report gets when the host has died.
func untilSignal(parent context.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(parent, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
}
