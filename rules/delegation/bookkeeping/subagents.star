"""Bookkeeping: counts each delegation, and gives its subagent an audit chain."""

load("//delegation/delegation.star", "adopt", "spawn")

def _commit(ctx, call, decision):
    # The guard's own codex_run draws on the pool when it really starts.
    if decision.action != "deny" and not call.guard_tool:
        spawn(ctx, "", call.task)

statute(
    "subagents",
    core = True,
    update = {"pre_tool:from_subagent": adopt, "subagent_stop": adopt},
    commit = {"pre_tool:delegates": _commit},
)
