"""At each closing, the delegation score becomes a larger or smaller pool for the tasks to come."""

load("//base/turn.star", "last_closing")
load("//delegation/kpi.star", "settle")

def _closed(ctx, _, __):
    settle(ctx, last_closing(ctx))

statute("settlement", after = ["journal"], commit = {"stop:passed": _closed})
