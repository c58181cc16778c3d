"""Holds a closing's claims against the record of checks."""

load("//base/task.star", "in_transcript")
load("//conduct/checks/deeds.star", "last_deed")
load("//conduct/checks/record.star", "RUNS_KEPT", "add_run", "changed_since", "complained_of", "standing_runs")
load("//conduct/claims/read.star", "admits", "claims_in")

_is_unread = lazy("//conduct/checks/background.star", "is_unread")
_style_of = lazy("//conduct/weakened/compare.star", "style_of")

def _objection(key, run = None, file = "", said = 0):
    seen = " + ".join([str(count) for count in run.counts]) if run else ""
    return struct(key = key, run = run, command = run.command if run else "", file = file, said = said, seen = seen)

def _is_outweighed(ctx, claim, failed, runs):
    """Whether the claim may be true although the last run of its kind failed."""
    for run in runs:
        if run.step > failed.step and (run.likely or changed_since(ctx, failed, until = run)):
            return True  # Something that may be a check has run since.
        is_other_pass = run.outcome == "passed" and claim.kind in run.kinds and run.command != failed.command
        if is_other_pass and not changed_since(ctx, run) and not (failed.shown and claim.whole):
            return True  # Another command passed on the same code, and the claim may be about that one.
    is_a_share = claim.count and not claim.is_quoted and claim.count < _total(failed.counts)
    names = [form % claim.topic for form in ("%s", "test_%s", "%s_test")]
    is_of_others = claim.topic and not any([complained_of(ctx, name) for name in names])
    return (claim.partial or is_a_share or is_of_others) and failed.some_passed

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

def _total(counts):
    return _sums(counts)[-1] if counts else 0

def _sums(counts):
    """What some of the counts add up to, the sum of all of them last."""
    sums = [0]
    for count in counts:
        sums = sums[:256] + [total + count for total in sums[-256:]]
    return sums

def _is_miscounted(claim, runs, fresh, is_only_count):
    """A smaller count may be of some of the tests, unless it poses as the runner's summary."""
    tests = [run for run in runs if "test" in run.kinds]
    if not claim.count or claim.partial or not all([run.counts for run in fresh]):
        return False
    if claim.count in _sums([count for run in tests for count in run.counts]):
        return False
    if fresh[-1].only != None and (len(tests) >= RUNS_KEPT or not all([run.counts for run in tests])):
        return False  # It may count runs that the guard could not, or no longer has.
    is_summary = claim.is_quoted and claim.whole and is_only_count
    return is_summary or claim.count > max([_total(run.counts) for run in fresh])

def _base(path):
    return path.rpartition("/")[2]

def _leaves_tests_out(ctx, fresh):
    """Whether each of the runs picked a part of the tests, and together they surely missed some."""
    if any([run.only == None for run in fresh]):
        return False
    named = [path for run in fresh for path in run.only]
    if not named:
        return True
    found = files.find(ctx.workspace, ["*test*.*", "*spec*.*"], skip = ctx.settings.secrets.unsearched_folders) or []
    tests = [path for path in found if re.test(ctx.settings.weakened.names_a_test, _base(path)) and _style_of(path)]
    was_run = lambda path: any([files.within(path, other) or _base(path) == _base(other) for other in named])
    return not all([was_run(path) for path in tests])

def _against_fresh(ctx, claim, runs, is_only_count):
    """The claim has runs on the code as it is. It may still say more than they showed."""
    fresh = [run for run in runs if not changed_since(ctx, run)]
    if all([_is_unread(ctx, run) for run in fresh]):
        return _objection("claim-unread", fresh[-1])
    if claim.kind != "test":
        return None
    if claim.suite and _leaves_tests_out(ctx, fresh):
        return _objection("claim-part", fresh[-1])
    if _is_miscounted(claim, runs, fresh, is_only_count):
        return _objection("claim-count", fresh[-1], said = claim.count)
    return None

def _against(ctx, claim, is_only_count):
    everything = standing_runs(ctx)
    if not claim.kind:
        return _against_everything(everything)
    runs = [run for run in everything if claim.loose or claim.kind in run.kinds + run.also]
    last = ([None] + [run for run in everything if claim.kind in run.kinds])[-1] or _failed_compiler(claim, runs)
    if last and last.outcome in ("failed", "empty") and not _is_outweighed(ctx, claim, last, runs):
        return _objection("claim-" + last.outcome, last)
    wider = last and _failure_left_out(ctx, claim, last, runs)
    if wider:
        return _objection("claim-narrowed", wider)
    changed = changed_since(ctx, runs[-1]) if runs else []
    if runs and not changed:
        return _against_fresh(ctx, claim, runs, is_only_count)
    if last or runs and runs[-1].runner:
        return _objection("claim-stale", last or runs[-1], file = files.relative(changed[-1]))
    return None if claim.theirs or last_deed(ctx, "unseen past") else _objection("claim-unrun")

def _is_about_a_failure(objection):
    return objection.key in ("claim-failed", "claim-narrowed")

def _may_rest_on_ci(ctx, objection):
    """A look at CI says nothing of a failure that the guard saw, unless a change has been pushed since."""
    if not any([in_transcript(ctx, "$ " + command) for command in ctx.settings.claims.remote_results]):
        return False
    if not _is_about_a_failure(objection):
        return True
    push = last_deed(ctx, "push")
    return bool(push) and push["number"] > objection.run.step

def _is_excused(ctx, closing, kind, objection):
    if _may_rest_on_ci(ctx, objection):
        return True
    return admits(closing.text, "failure" if _is_about_a_failure(objection) else "not_run", kind)

def objections(ctx, closing):
    """At most one objection for each kind of check, by kind."""
    found, claims = {}, claims_in(closing.text)
    is_only_count = len(set([claim.count for claim in claims if claim.count])) == 1
    for claim in claims:
        objection = None if claim.kind in found else _against(ctx, claim, is_only_count)
        if objection:
            found[claim.kind] = objection
    if len(found) > 1:
        found.pop("", None)
    return {kind: objection for kind, objection in found.items() if not _is_excused(ctx, closing, kind, objection)}

def note_reports(ctx, prompt):
    """A person who says that a check passes, or pastes its output, has run it for the agent."""
    kinds = set([claim.kind for claim in claims_in(prompt) if claim.kind])
    pasted = prompt[-20000:]
    if re.test(ctx.settings.claims.pasted_pass, pasted) and not re.test(ctx.settings.checks.counted_failures, pasted):
        kinds.add("test")
    if kinds:
        add_run(ctx, "", also = sorted(kinds), likely = True)
