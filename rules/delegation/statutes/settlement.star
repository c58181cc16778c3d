"""At each closing, the delegation score becomes a larger or smaller pool for the tasks to come."""

load("//core/turn.star", "turn")
load("//delegation/kpi.star", "settle")

def _closed(ctx, _, __):
    settle(ctx, turn(ctx).closed_by)

statute("settlement", after = ["journal"], commit = {"stop:passed": _closed})
