"""Telling the human something once a session."""

_told = store("told", limit = 100)

def tell_once(ctx, message, key = ""):
    key = text.hash(key or message)
    if not _told(ctx).get(key):
        _told(ctx).put(key, True)
        ctx.tell(message)

def report(ctx, problem):
    """Passes on a failure to write in the workspace, if there was one. Returns whether all went well."""
    if problem:
        tell_once(ctx, ctx.say("workspace-problem", problem = re.sub(r"\.fg-\d+\.tmp", "…", problem)))
    return not problem
