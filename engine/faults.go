package engine

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/focus-guard/focus-guard/engine/internal/layer"
	"github.com/focus-guard/focus-guard/engine/internal/script"
	"github.com/focus-guard/focus-guard/engine/internal/session"
)

const layerFailed = "layer-failed"

// faultsOf holds what a session was told about rules that failed. Each key
// begins with the version of the rules.
func faultsOf(s *session.Session) session.Store { return s.Store("@faults", 32) }

func versionOf(layers []layer.Layer) string {
	sum := xxhash.New()
	for _, layer := range layers {
		sum.WriteString(layer.Digest())
	}
	return fmt.Sprintf("%016x ", sum.Sum64())
}

// reportRules tells the person about rules that are not in force.
func (r *run) reportRules(ev *evaluation, layers []layer.Layer) {
	rules := ev.ctx.Runtime.Pack
	for _, rejection := range rules.Rejections() {
		cause := rejection.Problems[0].Error()
		r.reportFault(ev.ctx, layers, fault{layerFailed, rejection.Summary(), cause, cause})
		if rejection.IsOrganisations() && (r.event.Human || r.event.Kind == SessionStart) {
			r.notices = append(r.notices, rejection.Summary()+": "+cause)
		}
	}
	for _, skipped := range ev.skipped {
		summary := "The statute " + skipped.name + " failed and was skipped"
		failure := fault{"statute-failed", summary, skipped.problem.Error(), skipped.problem.Position.String()}
		r.reportFault(ev.ctx, layers, failure)
	}
	if r.event.Kind == PostTool || r.scratch || r.replay != nil {
		return // once for each call is enough
	}
	own, differs := r.untrusted(r.workspace, layers)
	if differs && r.firstTime("workspace-untrusted"+r.workspace+own.Digest()) {
		r.tellAndRecord(ev.ctx, "workspace-untrusted", layer.WorkspaceDir(r.workspace),
			"This version of the workspace's rules is not in force until you read it and run `focus-guard trust`")
	}
	if r.event.Kind == PreTool {
		return
	}
	if overruled := rules.Overruled(); len(overruled) > 0 && r.firstTime("overruled"+versionOf(layers)) {
		r.notices = append(r.notices,
			"Some of your settings or rules have no effect; `focus-guard config` lists them: "+overruled[0].Error())
	}
}

// fault is a failure of some rule. Its cause may quote a call, so only its identity tells it from others.
type fault struct{ action, summary, cause, identity string }

// reportFault reports a fault once in each session, for each version of the rules.
func (r *run) reportFault(ctx *script.Context, layers []layer.Layer, f fault) {
	key := versionOf(layers) + f.action + " " + f.identity
	if faultsOf(r.session).Get(key) != "" {
		return
	}
	faultsOf(r.session).Put(key, strconv.Quote(f.summary+": "+redactor(ctx)(f.cause)))
	r.tellAndRecord(ctx, f.action, f.cause, f.summary)
}

func (r *run) tellAndRecord(ctx *script.Context, action, evidence, summary string) {
	r.notices = append(r.notices, summary+": "+evidence)
	ctx.Records = append(ctx.Records, ctx.NewRecord(action, evidence))
}

// firstTime is true once for each matter, in whichever session, and always where it cannot remember.
func (r *run) firstTime(matter string) bool {
	if r.dryRun || r.options.StateDir == "" || slices.Contains(r.firsts, matter) {
		return true
	}
	dir := filepath.Join(r.options.StateDir, "told")
	os.MkdirAll(dir, 0o700)
	markerPath := filepath.Join(dir, strconv.FormatUint(xxhash.Sum64String(matter), 16))
	marker, err := os.OpenFile(markerPath, os.O_CREATE|os.O_EXCL, 0o600)
	marker.Close()
	if os.IsExist(err) {
		return false
	}
	r.firsts = append(r.firsts, matter)
	return true
}

// Faults returns a sentence for each file of the layers in force in the caller's
// workspace that does not load, and for each rule of theirs that has failed in
// the caller's session.
func (e *Engine) Faults(caller Caller) (faults []string) {
	layers := e.layers(Workspace(caller.Cwd))
	rules, giveBack := e.borrow(e.source(layers, true))
	defer giveBack()
	var causes []string
	for _, rejection := range rules.Pack.Rejections() {
		for _, problem := range rejection.Problems {
			faults = append(faults, rejection.Summary()+": "+problem.Error())
			causes = append(causes, layerFailed+" "+problem.Error())
		}
	}
	if holder := e.holderOf(caller.Session); caller.Session != "" && holder.options.StateDir != "" {
		for _, entry := range faultsOf(session.Peek(holder.options.StateDir, caller.Session)).Entries() {
			identity, isCurrent := strings.CutPrefix(entry.Key, versionOf(layers))
			if isCurrent && !slices.Contains(causes, identity) {
				said, _ := strconv.Unquote(entry.Value)
				faults = append(faults, said)
			}
		}
	}
	return faults
}
