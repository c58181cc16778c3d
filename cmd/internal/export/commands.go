// Package export sends audit records to an OpenTelemetry endpoint.
package export

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
)

// Commands returns this package's part of the command line.
func Commands(a *app.App) []*cobra.Command {
	var follow, again bool
	cmd := &cobra.Command{
		Use:   "otlp [LOG...]",
		Short: "Send audit records to an OpenTelemetry endpoint",
		Long: `Send the audit records that have not been sent yet to an OpenTelemetry endpoint.

OTEL_EXPORTER_OTLP_ENDPOINT names it, and the other OTEL_EXPORTER_OTLP_* variables
set the protocol (http/protobuf or grpc), headers, certificates and timeout.`,
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			exporter, err := newExporter(ctx)
			if err != nil {
				return err
			}
			defer exporter.Shutdown(context.WithoutCancel(ctx))
			s := newSender(ctx, exporter, cmd.ErrOrStderr())
			s.again = again
			if follow {
				s.follow(ctx, func() []trail.Log { return trail.Logs(a.Engine(), args) })
			} else {
				err = s.sendAll(ctx, trail.Logs(a.Engine(), args))
			}
			fmt.Fprintf(cmd.OutOrStdout(), "sent %s\n", trail.Count(s.sent, "record"))
			if s.refused {
				err = errors.Join(err, errRefused)
			}
			return err
		},
	}
	cmd.Flags().BoolVarP(&follow, "follow", "f", false,
		"keep sending records as they are written, and wait for an endpoint that is down")
	cmd.Flags().BoolVar(&again, "from-start", false, "also send the records that were sent before")
	return []*cobra.Command{trail.Group("export", "Send the audit log elsewhere", cmd)}
}
