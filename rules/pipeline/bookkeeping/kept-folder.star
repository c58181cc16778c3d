"""Bookkeeping: follows a persistent shell from folder to folder."""

load("//base/kept_folder.star", "follow_shell", "forget_folder")

def _started(ctx, start):
    if start.source != "compact":
        forget_folder(ctx)

statute("kept-folder", core = True, update = {"session_start": _started, "post_tool:keeps_folder": follow_shell})
