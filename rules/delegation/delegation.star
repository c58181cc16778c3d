"""Drawing on the delegation pool, and the audit chain that each subagent gets."""

load("//delegation/kpi.star", "delegation_pool")
load("//discipline/budget.star", "count_delegation", "delegations_used")

# "count" numbers the delegations of the task "chain". "waiting" holds the chains
# of those whose subagent has not been heard from.
_children = section("children", {"chain": "", "count": 0, "waiting": []})
_child = section("child", {"has_chain": False}, scope = "agent")

def exhausted(ctx):
    return delegations_used(ctx) >= delegation_pool(ctx)

def spawn(ctx, agent, evidence):
    """Records a delegation and returns its chain. agent is "" where the host has yet to name the subagent."""
    count_delegation(ctx)
    children = _children(ctx)
    if not ctx.chain.startswith(children.chain or "/"):
        children.chain, children.count, children.waiting = ctx.chain.partition("/")[0], 0, []
    children.count += 1
    chain = "%s/d%d" % (ctx.chain, children.count)
    if agent:
        ctx.set_chain(agent, chain)
        _child(ctx, agent = agent).has_chain = True
    else:
        children.waiting = children.waiting[-19:] + [chain]
    seq = ctx.audit("subagent-spawn", evidence = evidence, child = chain)
    used = "%d/%d" % (delegations_used(ctx), delegation_pool(ctx))
    ctx.audit("delegate-used", evidence = used, chain = chain, ref = seq)
    return chain

def adopt(ctx, _):
    """No host says which call started a subagent, so chains go to subagents in the order that they appear."""
    if ctx.agent and not _child(ctx).has_chain and _children(ctx).waiting:
        _child(ctx).has_chain = True
        ctx.chain = _children(ctx).waiting.pop(0)
