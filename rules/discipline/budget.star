"""The pools that an agent's calls draw on in a task."""

load("//core/task.star", "task")

budget = section("budget", {
    "initial": 0,  # the execution pool as the prompt sized it; 0 stands for the default
    "added": 0,  # to the execution pool, by refills and declarations
    "granted": 0,  # to the execution and investigation pools, by the human
    "granted_delegations": 0,
    "executions": 0,
    "investigations": 0,
    "delegations": 0,
    "ineffective": 0,
    "toward_cap": 0,
    "stalls": 0,  # ineffective calls in a row
    "seen": "",  # a short hash of each call and its result since the last mutation
    "closed": False,  # a Stop passed, and no prompt has come since
}, scope = "agent")

def initial_pool(ctx):
    return budget(ctx).initial or ctx.settings.budget.execution

def execution_pool(ctx):
    return min(ctx.settings.budget.cap, initial_pool(ctx) + budget(ctx).added + budget(ctx).granted)

def investigation_pool(ctx):
    return min(ctx.settings.budget.cap, ctx.settings.budget.investigation + budget(ctx).granted)

def forget_stalls(ctx, agent):
    pools = budget(ctx, agent = agent)
    pools.stalls, pools.toward_cap, pools.seen = 0, 0, ""
    task(ctx, agent = agent).awaits_credit = False

def renew_if_closed(ctx):
    """Hosts can skip the prompt event, so the first call after a closing starts with full pools."""
    pools = budget(ctx)
    if pools.closed:
        pools.executions, pools.investigations, pools.delegations, pools.ineffective = 0, 0, 0, 0
        pools.closed = False
        forget_stalls(ctx, ctx.agent)
