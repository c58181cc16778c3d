"""The high-risk gate: what cannot be undone waits for a person's yes, and a red line for an appeal."""

_judge_call = lazy("//gate/risks.star", "judge_call")

def _may_be_risky(call):
    """No built-in signature fits a glance, but a person's own may."""
    if not getattr(call, "glances", False):
        return True
    for command in call.commands:
        subcommands = tables.gather("signature", "program", command.name).get("subcommand")
        is_ruled_out = subcommands and command.options.after(subcommands) == None
        if not is_ruled_out and tables.find("signature", "program", command.name):
            return True
    return False

def _check(ctx, call):
    return _judge_call(ctx, call) if _may_be_risky(call) else None

statute("high-risk", gate = True, check = {"pre_tool:shell|writes": _check})
