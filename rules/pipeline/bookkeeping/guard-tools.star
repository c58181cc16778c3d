"""Bookkeeping: tells the guard's own tools who is calling, which hosts do not."""

def _leave_ticket(ctx, call, decision):
    if decision.action != "deny":
        ctx.leave_ticket(call.guard_tool, call.args)

def _drop_tickets(ctx, _):
    """A ticket that is left when the turn is over is that of a call which the person rejected in the host's dialog."""
    ctx.drop_tickets()

def _delegating(ctx, call):
    """A subagent that no hook sees could claim such a ticket within the turn."""
    if not call.guard_tool and not (tables.get("host", ctx.host) or {}).get("hooks_in_subagents"):
        ctx.drop_tickets()

statute(
    "guard-tools",
    core = True,
    update = {
        "prompt:human": _drop_tickets,
        "interrupt": _drop_tickets,
        "stop": _drop_tickets,
        "subagent_stop": _drop_tickets,
        "pre_tool:delegates": _delegating,
    },
    commit = {"pre_tool:guard_tool": _leave_ticket},
)
