"""A fused agent leaves the human something to go on: three lines of fallback."""

load("//core/excuses.star", "is_excused")
load("//core/markers.star", "declaration")
load("//discipline/ladder.star", "fused", "ladder", "penalty")

_trip = lazy("//discipline/penalties.star", "trip")

# The seq of the fuse that has been accounted for.
_account = section("fuse-exit", {"given_for": ""})

def _lines_in(ctx, said):
    return [text.first_of(said, ctx.settings.markers[line]) for line in ("reproduction", "web_evidence", "blocker")]

def _judge(ctx, closing):
    declared = declaration(closing.text, ctx.settings.markers.fuse, lambda rest: fused(ctx) or any(_lines_in(ctx, rest))) != None
    if declared and not fused(ctx):
        _trip(ctx, "fuse-exit", "declared", "shuanggui-declared", closing.text)
    seq = penalty(ctx, "fuse")
    if not seq or _account(ctx).given_for == seq or ladder(ctx).stopped or is_excused(ctx, closing):
        return None
    if declared and all(_lines_in(ctx, closing.text)):
        _account(ctx).given_for = seq
        return None
    action = "reject-no-downgrade" if declared else "reject-no-account"
    return deny("fallback-missing", action = action, evidence = closing.text, ref = seq, rank = "owed")

statute("fuse-exit", after = ["unfounded"], update = {"stop:has_text": _judge})
