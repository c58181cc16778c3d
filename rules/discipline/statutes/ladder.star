"""The ladder: each violation in a task costs more than the last, until a human speaks."""

load("//base/ladder.star", "anyone_penalised", "owes_remedy", "penalty")

_is_evidence = lazy("//base/task.star", "is_evidence")
_forgive = lazy("//discipline/violations.star", "forgive")
_refusal = lazy("//discipline/refusals.star", "refusal")
_remedies_in = lazy("//base/remedies.star", "remedies_in")
_counted_violation = lazy("//base/decision.star", "counted_violation")
_climb = lazy("//discipline/penalties.star", "climb")
_hear_human = lazy("//discipline/penalties.star", "hear_human")
_clear_must_investigate = lazy("//discipline/penalties.star", "clear_must_investigate")

def _prompt(ctx, prompt):
    if anyone_penalised(ctx):
        _hear_human(ctx, prompt)

def _completed(ctx, call):
    if penalty(ctx, "must_investigate") and call.investigates and _is_evidence(call):
        _clear_must_investigate(ctx, call)
    if owes_remedy(ctx) and not ctx.settings.strict:
        _forgive(ctx, _remedies_in(call))

def _check(ctx, call):
    return _refusal(ctx, call) if anyone_penalised(ctx) and not call.neutral else None

def _count(ctx, _, decision):
    violation = _counted_violation(decision)
    if violation and ctx.mode == "on":
        _climb(ctx, violation, decision.level, decision.seq)

def _closed(ctx, _, decision):
    """A closing that no longer draws a violation has obeyed the send-back."""
    if owes_remedy(ctx) and not ctx.settings.strict and not [f for f in decision.findings if f.kind == "violation"]:
        _forgive(ctx, ["closing"])

statute(
    "ladder",
    after = ["hygiene"],  # hygiene logs the penalties that a new task then clears
    update = {"prompt:human": _prompt, "post_tool:state.ladder": _completed},
    check = {"pre_tool:state.ladder": _check},
    commit = {"pre_tool:winner": _count, "stop:winner": _count, "stop:passed": _closed},
)
