"""A fused agent leaves the human something to go on: three lines of fallback."""

load("//lib/closing.star", "is_excused", "is_marked")
load("//lib/ladder.star", "fused", "ladder", "penalty")

_trip = lazy("//lib/penalties.star", "trip")

# The seq of the fuse that has been accounted for.
_account = section("fuse-exit", {"given_for": ""})

def _judge(ctx, closing):
    declared = is_marked(ctx, closing, "fuse")
    if declared and not fused(ctx):
        _trip(ctx, "fuse-exit", "declared", "shuanggui-declared", closing.text)
    seq = penalty(ctx, "fuse")
    if not seq or _account(ctx).given_for == seq or ladder(ctx).stopped or is_excused(ctx, closing):
        return None
    if declared and all([text.first_of(closing.text, ctx.settings.markers[line]) for line in ("reproduction", "web_evidence", "blocker")]):
        _account(ctx).given_for = seq
        return None
    action = "reject-no-downgrade" if declared else "reject-no-account"
    return deny("fallback-missing", action = action, evidence = closing.text, ref = seq, priority = 70)

statute("fuse-exit", update = {"stop:has_text": _judge})
