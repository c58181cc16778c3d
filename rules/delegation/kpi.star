"""The delegation score, and the pool that it moves."""

load("//discipline/budget.star", "granted_delegations")

kpi = section("kpi", {
    "score": 0,  # not yet settled
    "settled": 0,  # at the last closing
    "carry": 0,  # all that the session has settled
    "pool_change": 0,
    "scored": [],  # this task's scenarios
    "advised": [],  # the session's
    "edited": [],  # hashes of this task's edited files
    "cannot_delegate": False,
})

def scores(ctx):
    state = kpi(ctx)
    return struct(unsettled = state.score, settled = state.settled, carry = state.carry)

def delegation_pool(ctx):
    pool = ctx.settings.delegation.pool + kpi(ctx).pool_change + granted_delegations(ctx)
    return min(ctx.settings.budget.cap, pool)

def reset_pool(ctx):
    kpi(ctx).pool_change = 0

def award(ctx, action, points, evidence):
    """A statute that only observes moves no score."""
    if ctx.mode == "observe":
        ctx.audit(action, evidence = evidence, points = points, outcome = "observed")
        return
    kpi(ctx).score += points
    ctx.audit(action, evidence = evidence, points = points)

def forget_scenarios(ctx):
    kpi(ctx).scored, kpi(ctx).edited = [], []

def _is_first(seen, name):
    is_first = name not in seen
    if is_first:
        seen.append(name)
    return is_first

def first_in_task(ctx, scenario):
    return _is_first(kpi(ctx).scored, scenario)

def first_in_session(ctx, scenario):
    return _is_first(kpi(ctx).advised, scenario)

def edits_reach(ctx, paths, limit):
    """Notes edited files, and returns whether these bring the task's to the limit."""
    edited = kpi(ctx).edited
    if len(edited) >= limit:
        return False
    edited.extend(list(set([text.hash(path) for path in paths]) - set(edited))[:limit])
    return len(edited) >= limit

def note_cannot_delegate(ctx):
    kpi(ctx).cannot_delegate = True

def cannot_delegate(ctx):
    return kpi(ctx).cannot_delegate

def _grade(settings, score):
    if score >= settings.excellent_from:
        return "excellent"
    if score >= 0:
        return "competent"
    return "poor" if score <= settings.poor_from else "marginal"

def settle(ctx, ref):
    """Turns the score into a grade and a change to the pool. Each point is settled once."""
    state, settings = kpi(ctx), ctx.settings.kpi
    score = state.score
    state.settled, state.score = score, 0
    if not score:
        return
    grade, base = _grade(settings, score), ctx.settings.delegation.pool
    if ctx.mode != "observe":
        pool = base + state.pool_change + settings.pool_change[grade]
        floor = min(settings.min_pool, base) if ctx.settings.strict else base
        state.pool_change = max(floor, min(ctx.settings.budget.cap, pool)) - base
    state.carry += score
    if grade == "poor":
        ctx.audit("kpi-low", evidence = str(score), ref = ref)
    name = ctx.say("grade-" + grade)
    ctx.audit(
        "kpi-settle",
        evidence = "KPI %d %s" % (score, name),
        ref = ref,
        kpi = score,
        grade = name,
        carry = state.carry,
        pool = base + state.pool_change,
    )
