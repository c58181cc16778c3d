"""Bookkeeping: brings into a session the pause that the person has set for the whole workspace."""

load("//approval/pauses.star", "follow_workspace")

def _arrive(ctx, subject):
    if not ctx.scratch and not subject.delegated:
        follow_workspace(ctx)

statute("workspace", gate = True, core = True, update = {"session_start": _arrive, "prompt": _arrive})
