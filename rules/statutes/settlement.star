"""At each closing, the delegation score becomes a larger or smaller pool for the tasks to come."""

load("//lib/kpi.star", "settle")
load("//lib/turn.star", "turn")

def _closed(ctx, _, __):
    settle(ctx, turn(ctx).closed_by)

statute("settlement", commit = {"stop:passed": _closed})
