"""When the guard may write its own files in the workspace."""

load("//base/plan.star", "is_planning")

def may_file(ctx):
    """Not in plan mode, which changes nothing, and so not at a start that does not tell the mode."""
    if ctx.event == "session_start" and not ctx.settings.strict:
        if not ctx.permission_mode or ctx.host in tables.get("plan_mode", "all")["silent_hosts"]:
            return False
    return not is_planning(ctx)
