"""The ladder: each violation in a task costs more than the last, until a human speaks."""

load("//core/task.star", "in_force", "is_evidence")
load("//discipline/ladder.star", "ladder", "penalty")

_refusal = lazy("//discipline/refusals.star", "refusal")
_climb = lazy("//discipline/penalties.star", "climb")
_hear_human = lazy("//discipline/penalties.star", "hear_human")
_clear_must_investigate = lazy("//discipline/penalties.star", "clear_must_investigate")

def _prompt(ctx, prompt):
    _hear_human(ctx, prompt)
    if prompt.ruling == "stop":
        return note("stop-order")

def _completed(ctx, call):
    if penalty(ctx, "must_investigate") and call.investigates and is_evidence(call):
        _clear_must_investigate(ctx, call)

def _check(ctx, call):
    standing = ladder(ctx)
    if (standing.agents or standing.stopped) and not call.neutral:
        return _refusal(ctx, call)

def _count(ctx, _, decision):
    if decision.winner.kind == "violation" and in_force(ctx, "ladder"):
        _climb(ctx, decision.winner, decision.level, decision.seq)

statute(
    "ladder",
    after = ["allowance"],
    update = {"prompt:human": _prompt, "post_tool": _completed},
    check = {"pre_tool": _check},
    commit = {"pre_tool:winner": _count, "stop:winner": _count},
)
