package export

import (
	"context"
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strings"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/log"
	sdklog "go.opentelemetry.io/otel/sdk/log"
	"go.opentelemetry.io/otel/sdk/resource"

	"github.com/focus-guard/focus-guard/engine"
	"github.com/focus-guard/focus-guard/internal/audit"
)

const (
	serviceName = "focus-guard"
	prefix      = "focus_guard."
)

// batch is a processor that only gathers. The SDK's own would send in the
// background, and not say which records had arrived.
type batch struct {
	logger  log.Logger
	records []sdklog.Record
}

func newBatch(ctx context.Context) *batch {
	name, version := attribute.String("service.name", serviceName), attribute.String("service.version", engine.Version)
	service := resource.WithAttributes(name, version)
	// After an error the resource still has all that could be found out.
	source, err := resource.New(ctx, service, resource.WithHost(), resource.WithTelemetrySDK(), resource.WithFromEnv())
	if err != nil {
		otel.Handle(err)
	}
	b := &batch{}
	b.logger = sdklog.NewLoggerProvider(sdklog.WithResource(source), sdklog.WithProcessor(b)).Logger(serviceName)
	return b
}

func (b *batch) OnEmit(_ context.Context, record *sdklog.Record) error {
	b.records = append(b.records, record.Clone())
	return nil
}

func (*batch) Enabled(context.Context, sdklog.EnabledParameters) bool { return true }
func (*batch) ForceFlush(context.Context) error                       { return nil }
func (*batch) Shutdown(context.Context) error                         { return nil }

// add sends the line itself as the body, so that its hash can be checked wherever it ends up.
func (b *batch) add(ctx context.Context, path string, entry audit.Entry) {
	var record log.Record
	record.SetEventName(prefix + entry.Action)
	record.SetTimestamp(entry.Time)
	record.SetBody(attribute.StringValue(valid(string(entry.Line))))
	severity := log.SeverityInfo
	if outcome := entry.Details["outcome"]; outcome != nil && outcome != "observed" {
		severity = log.SeverityWarn
	}
	record.SetSeverity(severity)
	record.SetSeverityText(severity.String())

	fields := map[string]any{"log.file.path": valid(path), "session.id": entry.Session}
	for name, value := range entry.Details {
		fields[prefix+name] = value
	}
	for name, value := range map[string]any{
		"action": entry.Action, "trigger": entry.Trigger, "evidence": entry.Evidence, "level": entry.Level,
		"seq": entry.Seq, "chain": entry.Chain, "ref": entry.Ref,
	} {
		fields[prefix+name] = value
	}
	if number, hash := entry.Seal(); number > 0 {
		fields[prefix+"n"], fields["log.record.uid"] = float64(number), valid(hash)
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if value := fields[name]; value != nil && value != "" {
			record.AddAttributes(attributeOf(name, value))
		}
	}
	b.logger.Emit(ctx, record)
}

// valid keeps one stray byte from making a whole batch impossible to encode.
func valid(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }

// attributeOf takes decoded JSON. Lists and objects become text, which every store can hold.
func attributeOf(name string, value any) attribute.KeyValue {
	switch value := value.(type) {
	case string:
		return attribute.String(name, value)
	case bool:
		return attribute.Bool(name, value)
	case float64:
		if value == math.Trunc(value) && math.Abs(value) < 1<<53 {
			return attribute.Int64(name, int64(value))
		}
		return attribute.Float64(name, value)
	}
	encoded, _ := json.Marshal(value) // It came from JSON.
	return attribute.String(name, string(encoded))
}
