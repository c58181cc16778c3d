"""Where each agent stands on the ladder of penalties. penalties.star says when that changes.

A subagent climbs its own ladder, and is also bound by the root agent's.
"""

load("//core/task.star", "calls_made", "in_force")

MUST_INVESTIGATE, FUSE, ON_RECORD, PROBATION, REPORTED = 2, 3, 4, 5, 6

# "agents" has an entry only for an agent that did wrong. Each penalty in it,
# like "stopped", holds the seq of the audit record behind it.
ladder = section("ladder", {"agents": {}, "stopped": ""})

_BATCH_KEPT = 100

def standings(ctx):
    """By agent: its "violations", the seq of each penalty, and the "cause" of its fuse."""
    return {agent: dict(standing) for agent, standing in ladder(ctx).agents.items()}

def anyone_penalised(ctx):
    return bool(ladder(ctx).agents or ladder(ctx).stopped)

def is_on_ladder(ctx):
    """Whether this agent has broken a rule since its last completed call."""
    standing = ladder(ctx).agents.get(ctx.agent)
    return bool(standing and standing["batch"]) and standing["batch_at"] == calls_made(ctx)

def stop_order(ctx):
    """The seq of the person's order to stop, or ""."""
    return ladder(ctx).stopped

def penalty(ctx, name):
    """The seq behind the "must_investigate", "fuse" or "probation" that binds this agent, or ""."""
    agents = ladder(ctx).agents
    return agents.get(ctx.agent, {}).get(name) or agents.get("", {}).get(name, "")

def fuse_seq(ctx):
    """The seq of the fuse that binds this agent, or that this very event trips; else ""."""
    if not in_force(ctx, "ladder"):
        return ""
    trips = [f for f in ctx.findings if f.kind == "trip" and f.mode == "on" and not f.get("if_refused")]
    return stop_order(ctx) or penalty(ctx, "fuse") or (trips[0].get("seq", "-") if trips else "")

def fused(ctx):
    return bool(fuse_seq(ctx))

def penalised(ctx):
    return bool(penalty(ctx, "must_investigate") or penalty(ctx, "probation"))

def target_of(finding):
    return text.hash(str(finding.get("target", "")))

def in_same_batch(ctx, finding):
    """Whether this breach was sent together with one already counted, before the agent could know."""
    standing = ladder(ctx).agents.get(ctx.agent)
    if not standing or standing["batch_at"] != calls_made(ctx):
        return False
    targets = standing["batch"].get(finding.statute)
    return bool(targets) and target_of(finding) not in targets

def _breach(finding):
    return finding.statute + target_of(finding)

def _ignores_refusal(standing, finding):
    """Whether this breach was refused before and that was not obeyed. All that was forgiven then counts again."""
    return any([debt["breach"] == _breach(finding) for debt in standing.get("owed", [])])

def level_of(ctx, finding):
    """The level that a violation brings its agent to."""
    standing = ladder(ctx).agents.get(ctx.agent, {})
    count = standing.get("violations", 0)
    if _ignores_refusal(standing, finding):
        count += standing.get("forgiven", 0)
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

def trip_notes(ctx, trips):
    """What the agent is told of the findings that trip the fuse."""
    if not in_force(ctx, "ladder"):
        return []
    said = ctx.say("fuse-tripped", cause = ctx.say(trips[0].key, **trips[0].params), exit = way_out(ctx))
    return [said if ctx.storage == ctx.workspace else said.replace(".ai/", ctx.storage + "/.ai/")]

def way_out(ctx):
    """How a fused agent ends its turn."""
    if ctx.agent:
        return ctx.say("exit-subagent")
    return ctx.say("exit-stopped" if stop_order(ctx) else "exit-fallback")

def _standing(ctx):
    return ladder(ctx).agents.setdefault(ctx.agent, {"violations": 0, "batch": {}, "batch_at": 0})

def count_violation(ctx, finding, level):
    """Puts the agent at that level, and returns the one that it was at."""
    standing = _standing(ctx)
    before = standing["violations"]
    if standing["batch_at"] != calls_made(ctx):
        standing.update(batch = {}, batch_at = calls_made(ctx))
    targets = standing["batch"].get(finding.statute, [])
    _owe(standing, finding, is_counted = level > before)
    standing["batch"][finding.statute] = targets[1 - _BATCH_KEPT:] + [target_of(finding)]
    standing["violations"] = level
    return before

def _owe(standing, finding, is_counted):
    """Notes what would count as obeying the refusal. One that the agent has already ignored cannot be obeyed."""
    owed = standing.setdefault("owed", [])
    remedies = list(finding.get("remedies", []))
    if _ignores_refusal(standing, finding):
        standing["forgiven"] = 0
    elif remedies and is_counted:
        owed.append({"breach": _breach(finding), "remedies": remedies})
    elif remedies and owed:
        owed[-1]["remedies"] = list(set(owed[-1]["remedies"] + remedies))[:_BATCH_KEPT]

def owes_remedy(ctx):
    return bool(ladder(ctx).agents.get(ctx.agent, {}).get("owed"))

def forgive(ctx, remedies):
    """Takes off the count each violation whose refusal the agent has now obeyed. A fuse stands."""
    standing = _standing(ctx)
    if standing.get("fuse"):
        return
    left = [debt for debt in standing["owed"] if not set(debt["remedies"]) & set(remedies)]
    obeyed = len(standing["owed"]) - len(left)
    standing["violations"] -= obeyed
    standing.update(owed = left, forgiven = standing.get("forgiven", 0) + obeyed)

def impose(ctx, name, seq):
    _standing(ctx)[name] = seq

def impose_fuse(ctx, cause, seq):
    """Returns whether the agent was not fused before."""
    standing = _standing(ctx)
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

def clear_ladder(ctx):
    ladder.reset(ctx)
