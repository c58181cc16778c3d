"""Bookkeeping: when commands that may change files start and end."""

load("//lib/runs.star", "end_run", "start_run")

def _start(ctx, call, decision):
    if decision.action != "deny" and (call.shell or call.runs):
        start_run(ctx, call)

statute(
    "own-runs",
    core = True,
    commit = {"pre_tool:runs": _start, "pre_tool:mutates": _start},
    update = {"post_tool:runs": end_run, "post_tool:mutates": end_run},
)
