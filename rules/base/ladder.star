"""Where each agent stands on the ladder of penalties. discipline/penalties.star says when that changes.

A subagent climbs its own ladder, and is also bound by the root agent's.
"""

MUST_INVESTIGATE, FUSE, ON_RECORD, PROBATION, REPORTED = 2, 3, 4, 5, 6

# "agents" has an entry only for an agent that did wrong. Each penalty in it,
# like "stopped", holds the seq of the audit record behind it.
ladder = section("ladder", {"agents": {}, "stopped": ""})

def standings(ctx):
    """By agent: its "violations", the seq of each penalty, and the "cause" of its fuse."""
    return {agent: dict(standing) for agent, standing in ladder(ctx).agents.items()}

def anyone_penalised(ctx):
    return bool(ladder(ctx).agents or ladder(ctx).stopped)

def stop_order(ctx):
    """The seq of the person's order to stop, or ""."""
    return ladder(ctx).stopped

def is_stopped(ctx):
    return bool(stop_order(ctx)) and ctx.mode_of("stop-order") == "on"

def penalty(ctx, name):
    """The seq behind the "must_investigate", "fuse" or "probation" that binds this agent, or ""."""
    agents = ladder(ctx).agents
    return agents.get(ctx.agent, {}).get(name) or agents.get("", {}).get(name, "")

def fuse_seq(ctx):
    """The seq of the fuse that binds this agent, or that this very event trips; else ""."""
    if is_stopped(ctx):
        return stop_order(ctx)
    if ctx.mode_of("ladder") != "on":
        return ""
    trips = [f for f in ctx.findings if f.kind == "trip" and f.mode == "on" and not f.get("if_refused")]
    return penalty(ctx, "fuse") or (trips[0].get("seq", "-") if trips else "")

def fused(ctx):
    return bool(fuse_seq(ctx))

def penalised(ctx):
    return bool(penalty(ctx, "must_investigate") or penalty(ctx, "probation"))

def own_standing(ctx):
    """This agent's, or an empty one."""
    return ladder(ctx).agents.get(ctx.agent, {})

def open_standing(ctx):
    """This agent's, to be changed."""
    return ladder(ctx).agents.setdefault(ctx.agent, {"violations": 0, "batch": {}, "batch_at": 0})

def owes_remedy(ctx):
    return bool(own_standing(ctx).get("owed"))

def impose(ctx, name, seq):
    open_standing(ctx)[name] = seq

def impose_fuse(ctx, cause, seq):
    """Returns whether the agent was not fused before."""
    standing = open_standing(ctx)
    if standing.get("fuse"):
        return False
    standing.update(fuse = seq, cause = cause, violations = max(standing["violations"], FUSE))
    return True

def lift(ctx, agent, name):
    """Ends one penalty, and returns the seq that was behind it, or ""."""
    return ladder(ctx).agents.get(agent, {}).pop(name, "")

def acquit(ctx, agent):
    ladder(ctx).agents.pop(agent, None)

def set_stop_order(ctx, seq):
    ladder(ctx).stopped = seq

def acquit_all(ctx):
    ladder(ctx).agents = {}

def clear_ladder(ctx):
    ladder.reset(ctx)
