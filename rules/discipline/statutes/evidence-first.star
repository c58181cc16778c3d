"""Trigger 1: look before you change anything."""

load("//base/task.star", "has_investigated", "note_investigation")

_needs_evidence = lazy("//discipline/unseen.star", "needs_evidence")
_is_empty = lazy("//discipline/unseen.star", "workspace_is_empty")

def _look_for_the_agent(ctx, _):
    """An empty workspace holds nothing to investigate."""
    if not (has_investigated(ctx) or ctx.settings.strict) and _is_empty(ctx):
        note_investigation(ctx, ctx.agent, "empty")

def _check(ctx, call):
    if has_investigated(ctx):
        return None
    if not _needs_evidence(ctx, call):
        return None
    return violation(
        "no-investigation",
        target = call.target,
        rank = "uninvestigated",
        unless_granted = True,
        remedies = ["investigation"],
    )

statute(
    "evidence-first",
    needs_session = True,
    update = {"pre_tool:mutates": _look_for_the_agent},
    check = {"pre_tool:mutates": _check},
)
