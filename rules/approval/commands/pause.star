"""`focus-guard pause` and `resume`: a session in lite mode for a time."""

load("//base/ladder.star", "clear_ladder")
load("//discipline/budget.star", "reset_budget")
load("//discipline/penalties.star", "lift_fuse")

def _wipe_the_slate(ctx):
    """No prompt lifts a penalty while the ladder is off, so one left standing would strike long after its cause."""
    if not ctx.locked("statutes.ladder"):
        lift_fuse(ctx, "pause")
        clear_ladder(ctx)
    if not ctx.locked("statutes.budget"):
        reset_budget(ctx)

def _pause(ctx, args):
    if ctx.locked("mode"):
        fail(ctx.say("pause-locked"))
    if ctx.settings.mode != "enforce" and not ctx.overridden_until:
        return [ctx.say("pause-needless", mode = ctx.settings.mode)]
    until = ctx.now + int(args["milliseconds"])
    _wipe_the_slate(ctx)
    ctx.override("mode", "lite", until)
    ctx.audit("paused", evidence = args["duration"], until = text.iso_time(until), via = "terminal")
    return [ctx.say("paused", session = ctx.session, duration = args["duration"])]

def _resume(ctx, _):
    if not ctx.overridden_until:
        return [ctx.say("not-paused", session = ctx.session)]
    ctx.override("mode", "lite", 0)
    ctx.audit("resumed", via = "terminal")
    return [ctx.say("resumed", session = ctx.session)]

command("pause", _pause)
command("resume", _resume)
