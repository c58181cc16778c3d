"""Bookkeeping: tells the guard's own tools who is calling, which hosts do not."""

def _leave_ticket(ctx, call, decision):
    if decision.action != "deny":
        ctx.leave_ticket(call.guard_tool, call.args)

statute("guard-tools", core = True, commit = {"pre_tool:guard_tool": _leave_ticket})
