"""Bookkeeping: when commands that may change files start and end."""

load("//casefile/runs.star", "end_run", "start_run")

def _start(ctx, call, decision):
    if decision.action != "deny" and (call.shell or call.runs):
        start_run(ctx, call)

statute(
    "own-runs",
    core = True,
    commit = {"pre_tool:runs|mutates": _start},
    update = {"post_tool:runs|mutates": end_run},
)
