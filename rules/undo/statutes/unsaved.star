"""Deleting or replacing something older than the session that cannot be saved, such as a secret, needs a yes."""

_ask_about_unsavable = lazy("//undo/unsavable.star", "ask_about_unsavable")

def _may_destroy(write):
    if write.how == "overwrite":
        return files.stat(write.path) != None
    return write.how in ("delete", "move")

def _check(ctx, call):
    if call.shell and (call.writes or [command for command in call.commands if command.inner]) or any([_may_destroy(write) for write in call.writes]):
        return _ask_about_unsavable(ctx, call)
    return None

statute("unsaved", gate = True, needs_session = True, check = {"pre_tool:writes|runs": _check})
