"""Trigger 5: an agent that twice running finds no evidence stops, and does not guess."""

load("//base/ladder.star", "fused")
load("//base/task.star", "is_pardoned", "latest_looks")

# It outlives the task, because a prompt usually comes between two closings.
_unfounded = section("unfounded", {
    "closings": 0,
    "looks": [],  # the investigations before the last of them
})

def _declares(ctx, closing):
    said = closing.text.lower()
    for finding in ctx.settings.markers.negative_finding:
        said = said.replace(finding, "")
    return text.first_of(said, ctx.settings.markers.no_evidence) and not is_pardoned(ctx) and not fused(ctx)

def _closings_before(ctx):
    """A new investigation in between makes it another question, honestly answered."""
    state = _unfounded(ctx)
    has_looked_anew = any([look not in state.looks for look in latest_looks(ctx)])
    return 0 if has_looked_anew and not ctx.settings.strict else state.closings

def _judge(ctx, closing):
    if _declares(ctx, closing) and _closings_before(ctx) + 1 >= ctx.settings.anchors.unfounded_limit:
        return trip("cause-unfounded", action = "shuanggui-declared", evidence = closing.text, seq = ctx.new_seq())
    return None

def _count(ctx, closing, decision):
    has_tripped = any([f.statute == "unfounded" for f in list(decision.findings) + list(decision.observed)])
    if has_tripped or decision.passed and not _declares(ctx, closing):
        _unfounded.reset(ctx)
    elif decision.passed:
        closings = _closings_before(ctx) + 1
        _unfounded(ctx).closings, _unfounded(ctx).looks = closings, latest_looks(ctx)

statute(
    "unfounded",
    after = ["authorisation"],  # a pardon excuses the closing
    check = {"stop:has_text": _judge},
    commit = {"stop:has_text": _count},
)
