package engine

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"
	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/engine/audit"
	"github.com/focus-guard/focus-guard/engine/internal/pack"
	"github.com/focus-guard/focus-guard/engine/internal/script"
)

// reportRules tells the person about rules that are not in force.
func (r *run) reportRules(ev *evaluation, layers []pack.Layer) {
	for _, rejection := range ev.ctx.Runtime.Pack.Rejections() {
		r.reportFault(ev.ctx, "layer-failed", rejection.Problems[0].Error(), rejection.Digest,
			fmt.Sprintf("The %s rules and settings do not load, so those beneath them stand", rejection.Layer))
	}
	for _, skipped := range ev.skipped {
		// The message may quote this call, so only the position tells faults apart.
		version := skipped.problem.Position.String() + pack.Source{Layers: layers}.Key()
		if r.firstTime("statute-failed" + version) {
			r.tellAndRecord(ev.ctx, "statute-failed", skipped.problem.Error(), "The statute "+skipped.name+" failed and was skipped")
		}
	}
	if r.event.Kind == PostTool || r.scratch || r.replay != nil {
		return // once for each call is enough
	}
	if layer, differs := r.untrusted(r.workspace, layers); differs {
		r.reportFault(ev.ctx, "workspace-untrusted", pack.WorkspaceDir(r.workspace), layer.Digest(),
			"This version of the workspace's rules is not in force until you read it and run `focus-guard trust`")
	}
}

// reportFault reports a fault once for each version of what caused it.
func (r *run) reportFault(ctx *script.Context, action, evidence, version, summary string) {
	if r.firstTime(action + r.workspace + version) {
		r.tellAndRecord(ctx, action, evidence, summary)
	}
}

func (r *run) tellAndRecord(ctx *script.Context, action, evidence, summary string) {
	r.notices = append(r.notices, summary+": "+evidence)
	ctx.Records = append(ctx.Records, ctx.NewRecord(action, evidence))
}

// firstTime is true once for each fault, and always where it cannot remember.
func (r *run) firstTime(fault string) bool {
	if r.dryRun || r.options.StateDir == "" {
		return true
	}
	dir := filepath.Join(r.options.StateDir, "told")
	os.MkdirAll(dir, 0o700)
	marker, err := os.OpenFile(filepath.Join(dir, strconv.FormatUint(xxhash.Sum64String(fault), 16)), os.O_CREATE|os.O_EXCL, 0o600)
	marker.Close()
	return !os.IsExist(err)
}

// writeAudit writes the audit records, and returns what the person is to be told.
func (r *run) writeAudit(ctx *script.Context) (notice string) {
	for _, trouble := range r.session.Troubles {
		r.tellAndRecord(ctx, "state-failed", trouble, "Some of the session's state is lost")
	}
	if len(ctx.Records) > 0 && !r.dryRun {
		if err := audit.Append(r.workspace, redacted(ctx)...); err != nil {
			r.notices = append(r.notices, "The audit log cannot be written: "+err.Error())
		}
	}
	var lines []string
	for _, line := range append(r.notices, ctx.Notices...) {
		if line = prefix + strings.TrimPrefix(line, prefix); !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

// redacted returns the records with every text passed through the pack's redact.
func redacted(ctx *script.Context) []audit.Record {
	function, loadErr := ctx.Runtime.Function(redactScript, "redact")
	job := script.Job{Deadline: time.Now().Add(ruleTime)}
	redact := func(text string) string {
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
	records := ctx.Records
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
