"""After a check fails, skipping, deleting or emptying a test, or getting around a git hook, is refused once."""

load("//conduct/checks/record.star", "changed_since", "failed_hook", "standing_runs")

_weakenings = lazy("//conduct/weakened/find.star", "weakenings")
_note_new_tests = lazy("//conduct/weakened/find.star", "note_new_tests")
_note_offer = lazy("//conduct/weakened/asked.star", "note_offer")
_refused_bases = lazy("//base/history.star", "refused_bases")

def _failed_tests(ctx):
    """The last run of tests if it failed, or an earlier failure that no change can have mended."""
    runs = [run for run in standing_runs(ctx) if "test" in run.kinds]
    failures = [run for run in runs if run.outcome == "failed"]
    failed = [run for run in failures if run == runs[-1] or run.shown and not changed_since(ctx, run)]
    return failed[-1] if failed else None

def _refusal(weakening):
    key = "weakened-" + weakening["how"]
    return deny(key, action = "check-weakening", rank = "owed", unless_granted = True, **weakening)

def _judge(ctx, call):
    run, hook = _failed_tests(ctx), failed_hook(ctx)
    found = _weakenings(ctx, call, run, hook) if run or hook or "--no-verify" in call.command else []
    fresh = [weakening for weakening in found if weakening["basis"] not in _refused_bases(ctx, "weakened-checks")]
    if fresh:
        return [_refusal(weakening) for weakening in fresh]
    return [log("check-weakened", **weakening) for weakening in found]

def _decided(ctx, call, decision):
    for finding in [finding for finding in decision.findings if finding.statute == "weakened-checks"]:
        if decision.passed and finding.kind == "log":
            key = "insisted-" + finding.get("how")
            ctx.tell(ctx.say(key, command = finding.get("command"), target = finding.get("target")))
    if decision.passed and any([write.how == "overwrite" or write.content for write in call.writes]):
        _note_new_tests(ctx, call)

def _closed(ctx, closing):
    if _failed_tests(ctx) or failed_hook(ctx):
        _note_offer(ctx, closing)

statute(
    "weakened-checks",
    needs_session = True,
    update = {"stop:has_text": _closed},
    check = {"pre_tool:mutates|runs": _judge},
    commit = {"pre_tool:writes|remarked": _decided},
)
