"""Telling the human something once a session."""

_told = store("told", limit = 100)

def tell_once(ctx, message, key = ""):
    """Returns whether it was told now."""
    key = text.hash(key or message)
    if _told(ctx).get(key):
        return False
    _told(ctx).put(key, True)
    ctx.tell(message)
    return True

def report(ctx, problem):
    """Passes on a failure to write in the workspace, if there was one. Returns whether all went well."""
    if problem:
        tell_once(ctx, ctx.say("workspace-problem", problem = re.sub(r"\.fg-\d+\.tmp", "…", problem)))
    return not problem
