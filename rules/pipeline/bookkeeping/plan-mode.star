"""Bookkeeping: follows the host's plan mode from prompt to prompt, and through the tools that enter and leave it."""

load("//base/plan.star", "follow_tool", "set_planning")

def _prompt(ctx, _):
    set_planning(ctx, ctx.permission_mode == "plan")

def _completed(ctx, call):
    if not call.failed:
        follow_tool(ctx, call.tool)

statute("plan-mode", core = True, update = {"prompt:human": _prompt, "post_tool:neutral": _completed})
