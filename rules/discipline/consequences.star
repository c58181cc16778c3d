"""What an agent is told of its penalties."""

load("//base/ladder.star", "MUST_INVESTIGATE", "stop_order")

def consequence(ctx, level):
    """What to add to a violation's reason."""
    if level < MUST_INVESTIGATE or ctx.mode_of("ladder") != "on":
        return ""
    if level == MUST_INVESTIGATE:
        return ctx.say("level-investigate")
    return ctx.say("level-fuse", level = level, exit = way_out(ctx))

def trip_notes(ctx, trips):
    """What the agent is told of the findings that trip the fuse."""
    if ctx.mode_of("ladder") != "on":
        return []
    said = ctx.say("fuse-tripped", cause = ctx.say(trips[0].key, **trips[0].params), exit = way_out(ctx))
    return [said if ctx.storage == ctx.workspace else said.replace(".ai/", ctx.storage + "/.ai/")]

def way_out(ctx):
    """How a fused agent ends its turn."""
    if ctx.agent:
        return ctx.say("exit-subagent")
    return ctx.say("exit-stopped" if stop_order(ctx) else "exit-fallback")
