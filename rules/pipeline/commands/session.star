"""`focus-guard reset`: a clean slate for a session."""

load("//base/ladder.star", "clear_ladder")
load("//delegation/kpi.star", "reset_pool")
load("//discipline/budget.star", "reset_budget")
load("//discipline/penalties.star", "lift_fuse")

def _reset(ctx, _):
    """Requests, bars and what the agent has read are not its to clear."""
    lift_fuse(ctx, "reset")
    clear_ladder(ctx)
    reset_budget(ctx)
    reset_pool(ctx)
    ctx.audit("session-reset", via = "terminal")
    return {"lines": [ctx.say("reset-done", session = ctx.session)], "data": {"session": ctx.session}}

command("reset", _reset)
