"""A pause runs a session in lite mode for a time. One for a workspace is taken up by each session there."""

_acquit_all = lazy("//base/ladder.star", "acquit_all")
_lift_fuse = lazy("//discipline/penalties.star", "lift_fuse")
_reset_budget = lazy("//discipline/budget.star", "reset_budget")

# By workspace, with `since` and `until`.
_pauses = shared("approval.pauses", lasting = True)

# The end of the workspace's pause that this session has taken up.
_taken = section("approval.pause", {"until": 0})

def may_pause(ctx):
    return not ctx.locked("mode") and (ctx.settings.mode == "enforce" or ctx.overridden_until)

def pause_session(ctx, until):
    """No prompt lifts a penalty while the ladder is off, so one left standing would strike long after its cause."""
    if not ctx.locked("statutes.ladder"):
        _lift_fuse(ctx, "pause")
        _acquit_all(ctx)
    if not ctx.locked("statutes.budget"):
        _reset_budget(ctx)
    ctx.override("mode", "lite", until)

def resume_session(ctx):
    if ctx.overridden_until:
        ctx.override("mode", "lite", 0)

def paused_until(ctx):
    """When the workspace's pause ends, or 0."""
    pause = _pauses(ctx).get(ctx.workspace)
    return pause["until"] if pause and pause["since"] <= ctx.now and ctx.now < pause["until"] else 0

def pause_workspace(ctx, until):
    """0 ends the pause."""
    pause = {"since": ctx.now, "until": until}
    problem = _pauses(ctx).put(ctx.workspace, pause) if until else _pauses(ctx).delete(ctx.workspace)
    if problem:
        fail(problem)

def follow_workspace(ctx):
    until, taken = paused_until(ctx), _taken(ctx).until
    if until == taken:
        return
    _taken(ctx).until = until
    if until and may_pause(ctx):
        pause_session(ctx, until)
    elif ctx.overridden_until == taken:
        resume_session(ctx)
