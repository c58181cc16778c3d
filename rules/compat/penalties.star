"""The function of lib/penalties.star that tripped the fuse at once, where a statute now returns trip()."""

load("//core/task.star", "in_force")
load("//discipline/consequences.star", "way_out")
load("//discipline/penalties.star", "trip_fuse")

def trip(ctx, statute, cause, action, evidence):
    is_enforced = ctx.mode != "observe" and in_force(ctx, statute)
    if not trip_fuse(ctx, statute, is_enforced, cause, action, evidence):
        return None
    return note("fuse-tripped", cause = ctx.say("cause-" + cause), exit = way_out(ctx))
