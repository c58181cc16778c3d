"""Where each agent stands on the ladder of penalties. penalties.star moves it.

A subagent climbs its own ladder, and is also bound by the root agent's.
"""

load("//core/task.star", "in_force", "task")

MUST_INVESTIGATE, FUSE, ON_RECORD, PROBATION, REPORTED = 2, 3, 4, 5, 6

# "agents" has an entry only for an agent that did wrong. Each penalty in it,
# like "stopped", holds the seq of the audit record behind it.
ladder = section("ladder", {"agents": {}, "stopped": ""})

def penalty(ctx, name):
    """The seq behind the "must_investigate", "fuse" or "probation" that binds this agent, or ""."""
    agents = ladder(ctx).agents
    return agents.get(ctx.agent, {}).get(name) or agents.get("", {}).get(name, "")

def fused(ctx):
    return bool(ladder(ctx).stopped or penalty(ctx, "fuse"))

def penalised(ctx):
    return bool(penalty(ctx, "must_investigate") or penalty(ctx, "probation"))

def target_of(finding):
    return text.hash(str(finding.get("target", "")))

def in_same_batch(ctx, finding):
    """Whether this breach was sent together with one already counted, before the agent could know."""
    standing = ladder(ctx).agents.get(ctx.agent)
    if not standing or standing["batch_at"] != task(ctx).calls:
        return False
    targets = standing["batch"].get(finding.statute)
    return bool(targets) and target_of(finding) not in targets

def level_of(ctx, finding):
    """The level that a violation brings its agent to."""
    count = ladder(ctx).agents.get(ctx.agent, {}).get("violations", 0)
    if not in_same_batch(ctx, finding):
        count += 1
    return min(REPORTED, max(count, finding.get("level", 1)))

def consequence(ctx, level):
    """What to add to a violation's reason."""
    if level < MUST_INVESTIGATE or not in_force(ctx, "ladder"):
        return ""
    if level == MUST_INVESTIGATE:
        return ctx.say("level-investigate")
    return ctx.say("level-fuse", level = level, exit = way_out(ctx))

def way_out(ctx):
    """How a fused agent ends its turn."""
    if ctx.agent:
        return ctx.say("exit-subagent")
    return ctx.say("exit-stopped" if ladder(ctx).stopped else "exit-fallback")
