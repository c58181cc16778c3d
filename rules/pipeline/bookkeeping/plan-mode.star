"""Bookkeeping: follows the host's plan mode from prompt to prompt, and through the tools that enter and leave it."""

load("//base/plan.star", "enters_plan_mode", "leaves_plan_mode", "set_planning")

def _prompt(ctx, _):
    set_planning(ctx, ctx.permission_mode == "plan")

def _starting(ctx, call):
    """The person's answer to a plan may never be reported, and the work that they accepted must not be refused."""
    if leaves_plan_mode(call.tool):
        set_planning(ctx, False)

def _completed(ctx, call):
    if enters_plan_mode(call.tool) and not call.failed:
        set_planning(ctx, True)

statute(
    "plan-mode",
    core = True,
    update = {"prompt:human": _prompt, "pre_tool:neutral": _starting, "post_tool:neutral": _completed},
)
