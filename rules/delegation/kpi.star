"""The delegation score, and the pool that it moves."""

load("//discipline/budget.star", "budget")

kpi = section("kpi", {
    "score": 0,  # not yet settled
    "settled": 0,  # at the last closing
    "carry": 0,  # all that the session has settled
    "pool_change": 0,
    "scored": [],  # this task's scenarios
    "edited": [],  # hashes of this task's edited files
    "cannot_delegate": False,
})

def delegation_pool(ctx):
    return min(ctx.settings.budget.cap, ctx.settings.delegation.pool + kpi(ctx).pool_change + budget(ctx).granted_delegations)

def award(ctx, action, points, evidence):
    kpi(ctx).score += points
    ctx.audit(action, evidence = evidence, points = points)

def settle(ctx, ref):
    """Turns the score into a grade and a change to the pool. Each point is settled once."""
    state, settings = kpi(ctx), ctx.settings.kpi
    state.settled, state.score = state.score, 0
    if not state.settled:
        return
    score = state.settled
    grade = "excellent" if score >= settings.excellent_from else "competent" if score >= 0 else "poor" if score <= settings.poor_from else "marginal"
    base = ctx.settings.delegation.pool
    pool = base + state.pool_change + settings.pool_change[grade]
    state.pool_change = max(min(settings.min_pool, base), min(ctx.settings.budget.cap, pool)) - base
    state.carry += score
    if grade == "poor":
        ctx.audit("kpi-low", evidence = str(score), ref = ref)
    name = ctx.say("grade-" + grade)
    ctx.audit("kpi-settle", evidence = "KPI %d %s" % (score, name), ref = ref, kpi = score, grade = name, carry = state.carry, pool = base + state.pool_change)
