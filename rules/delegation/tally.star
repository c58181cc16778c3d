"""The numbers in the case file's ledger: the budget's pools, and the score."""

load("//delegation/kpi.star", "scores")
load("//discipline/budget.star", "execution_pool", "initial_pool", "usage")

def _tally(ctx):
    pools = usage(ctx)
    used = pools.executions + pools.investigations
    numbers = [initial_pool(ctx), used, max(0, execution_pool(ctx) - used), pools.executions, pools.ineffective]
    return struct(numbers = numbers, score = scores(ctx).settled)

extension("case-file", "tally", _tally)
