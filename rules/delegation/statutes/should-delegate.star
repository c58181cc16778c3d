"""Bulky work belongs in a subagent's context. Doing it in the main one costs points, never a denial."""

_forget_scenarios = lazy("//delegation/kpi.star", "forget_scenarios")
_scenario = lazy("//delegation/scenarios.star", "scenario")

def _new_task(ctx, _):
    _forget_scenarios(ctx)

def _completed(ctx, call):
    searchers = ctx.settings.delegation.searchers
    searches = call.searches or any([command.program in searchers for command in call.commands])
    if not ctx.agent and not call.failed and (searches or call.reads or call.writes):
        return _scenario(ctx, call, searches)

statute("should-delegate", update = {"prompt:new_task": _new_task, "post_tool:investigates|writes": _completed})
