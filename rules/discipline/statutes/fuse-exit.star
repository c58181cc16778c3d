"""A fused agent leaves the human something to go on: three lines of fallback."""

load("//base/excuses.star", "is_excused")
load("//base/ladder.star", "fuse_seq", "fused", "stop_order")
load("//base/markers.star", "declaration")

# The seq of the fuse that has been accounted for.
_account = section("fuse-exit", {"given_for": ""})

def _lines_in(ctx, said):
    return [text.first_of(said, ctx.settings.markers[line]) for line in ("reproduction", "web_evidence", "blocker")]

def _declares(ctx, closing):
    is_borne_out = lambda rest: fused(ctx) or any(_lines_in(ctx, rest))
    return declaration(closing.text, ctx.settings.markers.fuse, is_borne_out) != None

def _gives_account(ctx, closing):
    return _declares(ctx, closing) and all(_lines_in(ctx, closing.text))

def _hear_declaration(ctx, closing):
    if _declares(ctx, closing) and not fused(ctx):
        return trip("cause-declared", action = "shuanggui-declared", evidence = closing.text, seq = ctx.new_seq())
    return None

def _demand_account(ctx, closing):
    seq = fuse_seq(ctx)
    if not seq or _account(ctx).given_for == seq or stop_order(ctx):
        return None
    if is_excused(ctx, closing) or _gives_account(ctx, closing):
        return None
    action = "reject-no-downgrade" if _declares(ctx, closing) else "reject-no-account"
    return deny("fallback-missing", action = action, evidence = closing.text, ref = seq, rank = "owed")

def _commit(ctx, closing, _):
    if fused(ctx) and _gives_account(ctx, closing):
        _account(ctx).given_for = fuse_seq(ctx)

statute(
    "fuse-exit",
    after = ["unfounded"],  # it may trip the fuse

    # The second handler sees the fuse that the first one trips.
    check = {"stop:has_text": _hear_declaration, "stop": _demand_account},
    commit = {"stop:has_text": _commit},
)
