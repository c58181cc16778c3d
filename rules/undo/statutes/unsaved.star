"""Deleting or replacing something older than the session that cannot be saved, such as a secret, needs a yes."""

_ask_about_unsavable = lazy("//undo/unsavable.star", "ask_about_unsavable")

def _may_destroy(call, write):
    """Whether it is worth a look. In a shell, even a file that seems new may be an old one in another folder."""
    if write.how == "overwrite":
        return call.shell or files.stat(write.path) != None
    return write.how in ("delete", "move")

def _check(ctx, call):
    writes = list(call.writes)
    for command in call.commands:
        if command.name in ("truncate", "ln"):
            return _ask_about_unsavable(ctx, call)
        writes += [write for inner in command.inner if not inner.script for write in inner.writes]
    return _ask_about_unsavable(ctx, call) if any([_may_destroy(call, write) for write in writes]) else None

statute("unsaved", gate = True, needs_session = True, check = {"pre_tool:writes|runs": _check})
