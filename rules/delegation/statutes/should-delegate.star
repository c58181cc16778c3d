"""Bulky work belongs in a subagent's context. Doing it in the main one costs points, never a denial."""

load("//delegation/kpi.star", "kpi")

_scenario = lazy("//delegation/scenarios.star", "scenario")

def _new_task(ctx, _):
    kpi(ctx).scored, kpi(ctx).edited = [], []

def _completed(ctx, call):
    searches = call.searches or any([command.program in ctx.settings.delegation.searchers for command in call.commands])
    if not ctx.agent and not call.failed and (searches or call.reads or call.writes):
        return _scenario(ctx, call, searches)

statute("should-delegate", after = ["budget"], update = {"prompt:new_task": _new_task, "post_tool:investigates|writes": _completed})
