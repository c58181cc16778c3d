package engine

import (
	"slices"
	"strings"
	"time"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/engine/internal/script"
	"github.com/focus-guard/focus-guard/internal/audit"
)

// writeAudit writes the audit records, and returns what the person is to be told.
func (r *run) writeAudit(ctx *script.Context) (notice string) {
	for _, trouble := range r.session.Troubles {
		r.tellAndRecord(ctx, "state-failed", trouble, "Some of the session's state is lost")
	}
	if len(ctx.Records) > 0 && !r.dryRun {
		if err := r.appendRecords(redacted(ctx)); err != nil {
			r.notices = append(r.notices, "The audit log cannot be written: "+err.Error())
		}
		r.pruneLog(ctx)
	}
	var lines []string
	for _, line := range append(r.notices, ctx.Notices...) {
		if line = prefix + strings.TrimPrefix(line, prefix); !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

// redactor returns the pack's redact.
func redactor(ctx *script.Context) func(string) string {
	function, loadErr := ctx.Runtime.Function(redactScript, "redact")
	job := script.Job{Deadline: time.Now().Add(ruleTime)}
	return func(text string) string {
		if text == "" || function == nil && loadErr == nil {
			return text
		}
		if loadErr == nil {
			result, _ := ctx.Run(job, function, starlark.String(text))
			if clean, ok := starlark.AsString(result); ok {
				return clean
			}
		}
		return "(withheld: rules/" + redactScript + " failed)"
	}
}

// redacted returns the records with every text passed through the pack's redact.
func redacted(ctx *script.Context) []audit.Record {
	records, redact := ctx.Records, redactor(ctx)
	for i, record := range records {
		records[i].Evidence = redact(record.Evidence)
		if record.Trigger != record.Action {
			records[i].Trigger = redact(record.Trigger)
		}
		mapTexts(record.Details, redact)
	}
	return records
}

// mapTexts applies change to every string inside decoded JSON, in place.
func mapTexts(value any, change func(string) string) any {
	switch value := value.(type) {
	case string:
		return change(value)
	case []any:
		for i := range value {
			value[i] = mapTexts(value[i], change)
		}
	case map[string]any:
		for key := range value {
			value[key] = mapTexts(value[key], change)
		}
	}
	return value
}
