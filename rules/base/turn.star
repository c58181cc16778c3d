"""The profile last logged, and the seq of the last passed Stop."""

turn = section("turn", {"profile": "", "closed_by": ""})

def takes_up_profile(ctx):
    """Notes the profile in force, and returns whether it is another than before."""
    is_new = turn(ctx).profile != ctx.profile
    if is_new:
        turn(ctx).profile = ctx.profile
    return is_new

def note_closing(ctx, seq):
    turn(ctx).closed_by = seq

def last_closing(ctx):
    return turn(ctx).closed_by
