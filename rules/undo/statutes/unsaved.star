"""A call that deletes or replaces something is saved for before it is decided, and needs a yes if that falls short.

So does one that would destroy a secret. It is a gate so that running out of time refuses the call too.
"""

_ask_before_destroying = lazy("//undo/unsavable.star", "ask_before_destroying")

def _may_destroy(call, write):
    """Whether it is worth a look. In a shell, even a file that seems new may be an old one in another folder."""
    if write.how == "overwrite":
        return call.shell or files.stat(write.path) != None
    return write.how in ("delete", "move")

def _check(ctx, call):
    in_scripts = [inner for command in call.commands for inner in command.inner]
    writes = list(call.writes) + [write for inner in in_scripts for write in inner.writes]
    destroys = (
        any([_may_destroy(call, write) for write in writes]) or
        any([command.name in ("truncate", "ln", "rsync") for command in call.commands]) or
        any([finding.get("category") in ("delete", "history") for finding in ctx.findings])
    )
    return _ask_before_destroying(ctx, call) if destroys else None

statute("unsaved", gate = True, needs_session = True, after = ["high-risk"], check = {"pre_tool:mutates|runs": _check})
