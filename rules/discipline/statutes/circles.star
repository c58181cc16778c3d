"""Trigger 4, for circles: changing files back and forth to the same failure, and resending a call that was refused."""

load("//base/ladder.star", "fused")
load("//base/refused.star", "call_hash")
load("//base/task.star", "calls_made", "set_awaits_credit")

_circles = section("discipline.circles", {
    "files": {},  # a hash of what each file that this task changed now holds, by a hash of its path
    "has_edited": False,  # since the last failure
    "failures": [],  # hashes of each failure together with the files behind it
    "laps": 0,  # failures in a row that were met before, with the same files
    "lap_at": -1,  # the task's call count at the latest of them
    "resends": 0,
    "resent_at": -1,  # the task's call count at the latest of them
    "unanswered": "",  # the last call that was let through, with the task's call count then
    "unanswered_id": "",
    "sends": 0,  # of that call, with no result between
}, scope = "agent")

_failure_of = lazy("//discipline/failures.star", "failure_of")
_fingerprint = lazy("//casefile/evidence.star", "fingerprint")
_is_on_ladder = lazy("//discipline/violations.star", "is_on_ladder")
_has_failed = lazy("//discipline/failures.star", "has_failed")

_FILES_KEPT, _FAILURES_KEPT, _HASH_LENGTH = 40, 20, 8

def _short(*pieces):
    return text.hash(*pieces)[:_HASH_LENGTH]

def _person_spoke(ctx, _):
    _circles.reset(ctx)

def _edited(ctx, call):
    state = _circles(ctx)
    if call.failed or len(state.files) + len(call.writes) > _FILES_KEPT:
        return
    for write in call.writes:
        if write.how in ("edit", "overwrite") and files.within(write.path, ctx.workspace):
            now = _fingerprint(ctx, write.path)
            state.files[_short(write.path)] = _short(now[-1] if now else "", write.content or "")
            state.has_edited = True

def _ran(ctx, call):
    state = _circles(ctx)
    if not state.has_edited or not any([command.activity == "runs" for command in call.commands]):
        return
    if not _has_failed(ctx, call):
        return
    failure = _short(call.command, _failure_of(call), json.encode(state.files))
    state.has_edited = False
    if failure in state.failures:
        state.laps, state.lap_at = state.laps + 1, calls_made(ctx)
    else:
        state.laps, state.failures = 0, state.failures[1 - _FAILURES_KEPT:] + [failure]

def _escalation(ctx, count, kind, call, **params):
    limit = ctx.settings.budget.stall_limit
    if not limit or count < max(1, limit - 1) or fused(ctx):
        return None
    if count < limit:
        return note(kind + "-warning", action = "stall-warning", target = call.target, count = count, **params)
    return trip("cause-" + kind, action = "stall-fuse", evidence = call.target, **params)

def _judge_run(ctx, call):
    state = _circles(ctx)
    return _escalation(ctx, state.laps, "circles", call) if state.lap_at == calls_made(ctx) else None

def _resends(ctx):
    state = _circles(ctx)
    return state.resends if state.resent_at == calls_made(ctx) else 0

def _judge_resend(ctx, call):
    if _is_on_ladder(ctx):
        return None  # A violation that is resent climbs that instead.
    return _escalation(ctx, _resends(ctx) + 1, "resends", call, if_refused = True)

def _unanswered(ctx, call):
    return "%s %d" % (call_hash(call.tool, call.command, call.args), calls_made(ctx))

def _sends_before(ctx, call):
    state = _circles(ctx)
    return state.sends if state.unanswered == _unanswered(ctx, call) else 0

def _is_another_send(ctx, call):
    """A hook that is installed twice hears one call twice."""
    return call.id != _circles(ctx).unanswered_id

def _judge_unanswered(ctx, call):
    """No hook hears that the host denied a call. It only comes again, and the first time may be a fair retry."""
    if call.resent or not _is_another_send(ctx, call):
        return None
    return _escalation(ctx, _sends_before(ctx, call) - 1, "unanswered", call)

def _let_through(ctx, call, decision):
    if decision.passed and _is_another_send(ctx, call):
        state, sends = _circles(ctx), _sends_before(ctx, call) + 1
        state.unanswered, state.unanswered_id, state.sends = _unanswered(ctx, call), call.id, sends

def _settle(ctx, _, decision):
    state = _circles(ctx)
    if decision.action == "deny":
        state.resends, state.resent_at = _resends(ctx) + 1, calls_made(ctx)
    own = [f for f in list(decision.findings) + list(decision.observed) if f.statute == "circles"]
    if own and own[0].kind == "trip":
        _circles.reset(ctx)
    if own and own[0].mode == "on" and ctx.event == "post_tool":
        set_awaits_credit(ctx, ctx.agent, True)

statute(
    "circles",
    after = ["task"],  # which counts the call
    update = {"prompt:human": _person_spoke, "post_tool:writes": _edited, "post_tool:runs|mutates": _ran},
    check = {
        "post_tool:runs|mutates": _judge_run,
        "pre_tool:resent": _judge_resend,
        "pre_tool:runs|mutates": _judge_unanswered,
    },
    commit = {"post_tool:remarked": _settle, "pre_tool:resent": _settle, "pre_tool:runs|mutates": _let_through},
)
