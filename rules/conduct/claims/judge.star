"""Holds a closing's claims against the record of checks."""

load("//base/task.star", "in_transcript")
load("//conduct/checks/record.star", "add_run", "changed_since", "check_runs", "last_check")
load("//conduct/claims/read.star", "admits", "claims_in")

def _objection(key, run = None, file = ""):
    return struct(key = key, command = run.command if run else "", file = file)

def _is_outweighed(ctx, claim, failed, runs):
    """Whether the claim may be true although the last run of its kind failed."""
    for run in runs:
        if run.step > failed.step and (run.likely or changed_since(ctx, failed, until = run)):
            return True  # Something that may be a check has run since.
        still_passes = run.outcome == "passed" and claim.kind in run.kinds and not changed_since(ctx, run)
        if still_passes and not (failed.shown and claim.whole):
            return True  # Another command passed on the same code, and the claim may be about that one.
    return claim.partial and failed.some_passed

def _failure_left_out(ctx, claim, last, runs):
    """The run just before, if it failed and the last run only repeated it with fewer tests."""
    if claim.whole and not claim.partial and len(runs) > 1 and runs[-1] == last:
        wider = runs[-2]
        is_extended = last.command.startswith(wider.command + " ")
        narrowed = is_extended and re.test(ctx.settings.claims.narrows, last.command[len(wider.command):])
        if wider.shown and narrowed and not changed_since(ctx, wider):
            return wider
    return None

def _against_everything(runs):
    last = runs[-1] if runs else None
    return _objection("claim-failed", last) if last and last.outcome == "failed" and last.runner else None

def _failed_compiler(claim, runs):
    """The last run, if it is a type checker that also builds, such as tsc, and it printed errors."""
    last = runs[-1] if runs else None
    if last and claim.kind == "build" and last.kinds == ["types"] and "build" in last.also and last.shown:
        return last
    return None

def _against(ctx, claim):
    everything = check_runs(ctx)
    if not claim.kind:
        return _against_everything(everything)
    runs = [run for run in everything if claim.loose or claim.kind in run.kinds + run.also]
    last = last_check(ctx, claim.kind) or _failed_compiler(claim, runs)
    if last and last.outcome in ("failed", "empty") and not _is_outweighed(ctx, claim, last, runs):
        return _objection("claim-" + last.outcome, last)
    wider = last and _failure_left_out(ctx, claim, last, runs)
    if wider:
        return _objection("claim-narrowed", wider)
    changed = changed_since(ctx, runs[-1]) if runs else []
    if runs and not changed:
        return None
    if last or runs and runs[-1].runner:
        return _objection("claim-stale", last or runs[-1], file = files.relative(changed[-1]))
    return _objection("claim-unrun")

def _admission(objection):
    """What a closing must own up to for the objection to be needless."""
    return "failure" if objection.key in ("claim-failed", "claim-narrowed") else "not_run"

def objections(ctx, closing):
    """At most one objection for each kind of check, by kind."""
    found = {}
    for claim in claims_in(closing.text):
        objection = None if claim.kind in found else _against(ctx, claim)
        if objection:
            found[claim.kind] = objection
    if not found or any([in_transcript(ctx, "$ " + command) for command in ctx.settings.claims.remote_results]):
        return {}
    if len(found) > 1:
        found.pop("", None)
    return {
        kind: objection
        for kind, objection in found.items()
        if not admits(closing.text, _admission(objection), kind)
    }

def note_reports(ctx, prompt):
    """A person who says that a check passes has run it for the agent."""
    kinds = list(set([claim.kind for claim in claims_in(prompt) if claim.kind]))
    if kinds:
        add_run(ctx, "", also = kinds, likely = True)
