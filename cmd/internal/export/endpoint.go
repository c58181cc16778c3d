package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"go.opentelemetry.io/otel/exporters/otlp/otlplog/otlploggrpc"
	"go.opentelemetry.io/otel/exporters/otlp/otlplog/otlploghttp"
	sdklog "go.opentelemetry.io/otel/sdk/log"

	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
)

// variable reads one of the standard settings, where that for logs comes first.
func variable(name string) string {
	return cmp.Or(os.Getenv("OTEL_EXPORTER_OTLP_LOGS_"+name), os.Getenv("OTEL_EXPORTER_OTLP_"+name))
}

// newExporter leaves the variables to the SDK, except that it takes no default
// endpoint: records hold prompts, and go only where they are told to.
func newExporter(ctx context.Context) (sdklog.Exporter, error) {
	endpoint := variable("ENDPOINT")
	if endpoint == "" {
		const example = "http://localhost:4318"
		return nil, errors.New("set OTEL_EXPORTER_OTLP_ENDPOINT to the collector's address, such as " + example)
	}
	if !trail.IsWebAddress(endpoint) {
		return nil, errors.New("OTEL_EXPORTER_OTLP_ENDPOINT must be an address that begins with http:// or https://")
	}
	// The SDK's first pause is too long to fit its own default timeout twice.
	retry := otlploghttp.RetryConfig{
		Enabled: true, InitialInterval: time.Second / 2, MaxInterval: 2 * time.Second, MaxElapsedTime: 5 * time.Second,
	}
	switch protocol := variable("PROTOCOL"); protocol {
	case "", "http/protobuf":
		return otlploghttp.New(ctx, otlploghttp.WithRetry(retry))
	case "grpc":
		return otlploggrpc.New(ctx, otlploggrpc.WithRetry(otlploggrpc.RetryConfig(retry)))
	default:
		return nil, fmt.Errorf("OTEL_EXPORTER_OTLP_PROTOCOL is %q; want http/protobuf or grpc", protocol)
	}
}

// isPartialSuccess reports whether the endpoint took a batch but objected to
// some of it. The protocol forbids sending that batch again.
func isPartialSuccess(err error) bool {
	var typed interface{ ErrorType() string }
	return errors.As(err, &typed) && typed.ErrorType() == "rejected"
}
