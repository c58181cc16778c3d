"""Trigger 4: work that goes nowhere, or never ends, trips the fuse."""

load("//base/ladder.star", "fused")
load("//base/task.star", "owes_read", "set_awaits_credit")
load(
    "//discipline/budget.star",
    "count_effective",
    "count_ineffective",
    "count_nothing",
    "end_stalls",
    "forget_results",
    "investigation_pool",
    "progress",
    "renew_if_closed",
    "restart_cap",
    "saw_before",
    "takes_asked_repeat",
)

_checks_status = lazy("//discipline/waiting.star", "checks_status")
_failure_of = lazy("//discipline/failures.star", "failure_of")
_has_failed = lazy("//discipline/failures.star", "has_failed")

def _count(ctx, call):
    if call.neutral:
        count_nothing(ctx, "waited" if call.waits or progress(ctx).latest == "waited" else "")
        return
    renew_if_closed(ctx)
    if call.waits or fused(ctx):
        count_nothing(ctx, "waited" if call.waits else "")
    elif _is_repeat(ctx, call) and not _has_a_reason(ctx, call):
        count_ineffective(ctx)
    else:
        count_effective(ctx, call)

def _is_repeat(ctx, call):
    """Whether the same call had the same result before, with no mutation since."""
    has_changed_things = (call.mutates or call.delegates) and not call.failed
    always_changes = not call.shell or any([write.how == "append" for write in call.writes])
    if has_changed_things and always_changes:
        forget_results(ctx)
        return False
    what = call.command if call.shell else json.encode(call.args)
    return saw_before(ctx, (call.tool, call.cwd, what, _outcome(ctx, call)), has_changed_things)

def _outcome(ctx, call):
    """A run that fails again has the same result, however long it took this time."""
    is_failed_run = call.shell and (call.failed or not call.investigates) and _has_failed(ctx, call)
    return _failure_of(call) if is_failed_run else call.result

def _has_a_reason(ctx, call):
    """Waiting, a read that the guard demanded and repetition that the prompt asked for are never ineffective."""
    if progress(ctx).latest == "waited" or call.investigates and owes_read(ctx):
        return True
    return _checks_status(ctx, call) or takes_asked_repeat(ctx)

def _judge(ctx, call):
    state, settings = progress(ctx), ctx.settings.budget
    if state.latest == "ineffective" and settings.stall_limit:
        if state.stalls >= settings.stall_limit:
            return trip("cause-stalls", action = "stall-fuse", evidence = call.target)
        if state.stalls == settings.stall_limit - 1:
            return note("stall-warning", action = "stall-warning", target = call.target, count = state.stalls)
    if state.latest in ("effective", "investigation") and state.toward_cap >= settings.cap:
        return trip("cause-cap", action = "stall-fuse", evidence = str(settings.cap))
    if state.latest == "investigation" and state.investigations == investigation_pool(ctx) + 1:
        count = state.investigations
        return note("inv-pool-exceeded", action = "inv-pool-exceeded", evidence = str(count), count = count)
    return None

def _settle(ctx, _, decision):
    keys = [f.key for f in list(decision.findings) + list(decision.observed) if f.statute == "budget"]
    if "cause-stalls" in keys:
        end_stalls(ctx)
    if "cause-cap" in keys:
        restart_cap(ctx)
    if ctx.mode == "on" and ("cause-stalls" in keys or "stall-warning" in keys):
        set_awaits_credit(ctx, ctx.agent, True)

statute(
    "budget",
    update = {"post_tool": _count},
    check = {"post_tool": _judge},
    commit = {"post_tool:remarked": _settle},
)
