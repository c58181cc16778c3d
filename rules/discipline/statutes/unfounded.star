"""Trigger 5: an agent that twice running finds no evidence stops, and does not guess."""

load("//core/task.star", "task")
load("//discipline/ladder.star", "fused")

_trip = lazy("//discipline/penalties.star", "trip")

# It outlives the task, because a prompt usually comes between two closings.
_unfounded = section("unfounded", {"closings": 0})

def _declares(ctx, closing):
    said = closing.text.lower()
    for finding in ctx.settings.markers.negative_finding:
        said = said.replace(finding, "")
    return text.first_of(said, ctx.settings.markers.no_evidence) and not task(ctx).pardoned and not fused(ctx)

def _judge(ctx, closing):
    if _declares(ctx, closing) and _unfounded(ctx).closings + 1 >= ctx.settings.anchors.unfounded_limit:
        _unfounded(ctx).closings = 0
        _trip(ctx, "unfounded", "unfounded", "shuanggui-declared", closing.text)

def _count(ctx, closing, decision):
    if decision.passed:
        _unfounded(ctx).closings = _unfounded(ctx).closings + 1 if _declares(ctx, closing) else 0

statute("unfounded", after = ["authorisation"], update = {"stop:has_text": _judge}, commit = {"stop:has_text": _count})
