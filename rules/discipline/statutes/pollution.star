"""Output that contradicts its command is not to be trusted, and a flood of it is not to be repeated."""

# The command whose output is in doubt. It outlives the task.
pollution = section("pollution", {"command": ""}, scope = "agent")

_contradiction = lazy("//discipline/contradictions.star", "contradiction")

def _completed(ctx, call):
    if call.shell and not call.failed and any([command.program in ("head", "find") or "ls-" in command.text for command in call.commands]):
        found = _contradiction(ctx, call)
        if found:
            pollution(ctx).command = call.target
            return note("pollution", action = "ctx-pollution", target = call.target, found = found)
    if len(call.result) > ctx.settings.size.bytes:
        return note("flood", action = "scold-dump", target = call.target, kb = len(call.result) // 1024)
    return None

def _check(ctx, _):
    if pollution(ctx).command:
        return deny("pollution-gate", target = pollution(ctx).command, rank = "owed", unless_granted = True)

def _commit(ctx, _, decision):
    if decision.statute == "pollution":
        pollution(ctx).command = ""

statute("pollution", update = {"post_tool:shell|searches": _completed}, check = {"pre_tool:mutates": _check}, commit = {"pre_tool:winner": _commit})
