"""Trigger 4: work that goes nowhere, or never ends, trips the fuse."""

load("//base/ladder.star", "fused")
load("//base/task.star", "owes_read", "set_awaits_credit")
load(
    "//discipline/budget.star",
    "count_effective",
    "count_ineffective",
    "count_nothing",
    "end_stalls",
    "end_waits",
    "forget_results",
    "investigation_pool",
    "progress",
    "renew_if_closed",
    "restart_cap",
    "saw_before",
    "takes_a_wait",
    "takes_asked_repeat",
)

_checks_status = lazy("//discipline/waiting.star", "checks_status")
_failure_of = lazy("//discipline/failures.star", "failure_of")
_has_failed = lazy("//discipline/failures.star", "has_failed")
_patience_for = lazy("//discipline/waiting.star", "patience_for")
_forget_headway = lazy("//discipline/headway.star", "forget_headway")
_idle_calls = lazy("//discipline/headway.star", "idle_calls")
_watch_headway = lazy("//discipline/headway.star", "watch_headway")

# Headway is watched from half the cap on, and a task has stopped after a fifth of the cap without any.
_WATCHED_FROM, _STOPPED_AFTER = 2, 5

_CUTTERS = ("head", "tail")

def _count(ctx, call):
    if call.neutral:
        count_nothing(ctx, "waited" if call.waits or progress(ctx).latest == "waited" else "")
        return
    renew_if_closed(ctx)
    if fused(ctx):
        count_nothing(ctx)
        return
    if not _is_repeat(ctx, call):
        end_waits(ctx)
    elif not _has_a_reason(ctx, call):
        count_ineffective(ctx)
        return
    count_effective(ctx, call)
    past_half = progress(ctx).toward_cap - ctx.settings.budget.cap // _WATCHED_FROM
    if past_half > 0 and not ctx.settings.strict:
        if past_half == 1:
            _forget_headway(ctx)
        _watch_headway(ctx, call)

def _is_repeat(ctx, call):
    """Whether the same call had the same result before, with no mutation since."""
    has_changed_things = (call.mutates or call.delegates) and not call.failed
    always_changes = not call.shell or any([write.how == "append" for write in call.writes])
    if has_changed_things and always_changes:
        forget_results(ctx)
        return False
    return saw_before(ctx, (call.tool, call.cwd, _what(call), _outcome(ctx, call)), has_changed_things)

def _what(call):
    """A longer sleep, or another cut of the output, does not make it another call."""
    kept = [c for c in call.commands if "waits" not in c.spec and not (c.piped_in and c.name in _CUTTERS)]
    if len(kept) < len(call.commands):
        return "\n".join([command.text for command in kept])
    return call.command if call.shell else json.encode(call.args)

def _outcome(ctx, call):
    """A run that fails again has the same result, however long it took this time."""
    is_failed_run = call.shell and (call.failed or not call.investigates) and _has_failed(ctx, call)
    return _failure_of(call) if is_failed_run else call.result

def _has_a_reason(ctx, call):
    """A read that the guard demanded, a status check, what the prompt asked for, or a few tries after a wait."""
    if call.investigates and owes_read(ctx) or _checks_status(ctx, call):
        return True
    has_waited = call.waits or progress(ctx).latest == "waited"
    return has_waited and takes_a_wait(ctx, _patience_for(ctx, call)) or takes_asked_repeat(ctx)

def _has_stopped(ctx):
    return ctx.settings.strict or _idle_calls(ctx) >= max(1, ctx.settings.budget.cap // _STOPPED_AFTER)

def _judge(ctx, call):
    state, settings = progress(ctx), ctx.settings.budget
    if state.latest == "ineffective" and settings.stall_limit:
        if state.stalls >= settings.stall_limit:
            return trip("cause-stalls", action = "stall-fuse", evidence = call.target)
        if state.stalls == settings.stall_limit - 1:
            return note("stall-warning", action = "stall-warning", target = call.target, count = state.stalls)
    if state.latest in ("effective", "investigation") and state.toward_cap >= settings.cap and _has_stopped(ctx):
        return trip("cause-cap", action = "stall-fuse", evidence = str(settings.cap))
    if state.latest == "investigation" and state.investigations == investigation_pool(ctx) + 1:
        count = state.investigations
        say = note if ctx.settings.strict else log
        return say("inv-pool-exceeded", action = "inv-pool-exceeded", evidence = str(count), count = count)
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
