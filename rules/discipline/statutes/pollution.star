"""Output that contradicts its command is not to be trusted, and a flood of it is not to be repeated."""

# The command whose output is in doubt. It outlives the task.
pollution = section("pollution", {"command": ""}, scope = "agent")

_contradiction = lazy("//discipline/contradictions.star", "contradiction")

def _promises_something(ctx, call):
    programs = [word for command in call.commands for word in (command.program, command.subcommand)]
    return not call.failed and any([word in ctx.settings.pollution.programs for word in programs])

def _completed(ctx, call):
    found = _contradiction(ctx, call) if _promises_something(ctx, call) else None
    if found:
        pollution(ctx).command = call.target
        return note("pollution", action = "ctx-pollution", target = call.target, found = found)
    if len(call.result) > ctx.settings.size.bytes:
        say = note if ctx.settings.strict else log
        return say("flood", action = "scold-dump", target = call.target, kb = len(call.result) // 1024)
    return None

def _check(ctx, _):
    if pollution(ctx).command:
        return deny("pollution-gate", target = pollution(ctx).command, rank = "owed", unless_granted = True)

def _commit(ctx, _, decision):
    if decision.statute == "pollution":
        pollution(ctx).command = ""

statute(
    "pollution",
    update = {"post_tool:shell|searches": _completed},
    check = {"pre_tool:mutates": _check},
    commit = {"pre_tool:winner": _commit},
)
