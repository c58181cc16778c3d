"""Bookkeeping: brings into a session what the person has said, in their terminal, for the whole workspace."""

load("//approval/handover.star", "take_over")
load("//approval/pauses.star", "follow_workspace")

def _arrive(ctx, subject):
    if ctx.scratch or subject.delegated:
        return
    follow_workspace(ctx)
    if getattr(subject, "human", False):
        take_over(ctx)

statute("workspace", gate = True, core = True, update = {"session_start": _arrive, "prompt": _arrive})
