"""Imposing and lifting penalties."""

load(
    "//base/ladder.star",
    "FUSE",
    "MUST_INVESTIGATE",
    "ON_RECORD",
    "PROBATION",
    "REPORTED",
    "acquit",
    "impose",
    "impose_fuse",
    "lift",
    "standings",
)
load("//discipline/budget.star", "forget_stalls")
load("//discipline/violations.star", "count_violation")

_record_case = lazy("//casefile/entries.star", "record_case")
_ensure_patterns = lazy("//casefile/entries.star", "ensure_patterns")

# The causes of a fuse that come of trigger 4.
_OUT_OF_BUDGET = ["stalls", "cap", "circles", "resends", "unanswered"]

def climb(ctx, finding, level, seq):
    """Counts a violation. The effects of the levels add up."""
    has_risen = level > count_violation(ctx, finding, level)
    if level >= MUST_INVESTIGATE:
        impose(ctx, "must_investigate", seq)
    if level >= FUSE:
        _set_fuse(ctx, "violations", seq)
    if level >= ON_RECORD and has_risen:
        _record_case(ctx, level, finding, seq)
    if level >= PROBATION:
        impose(ctx, "probation", seq)
    if level == REPORTED and has_risen:
        ctx.audit("escalated", evidence = finding.key, level = level, ref = seq)
        ctx.tell(ctx.say("escalated", breach = finding.key))

def trip_fuse(ctx, statute, is_enforced, cause, action, evidence, seq = None):
    """Goes straight to the fuse, and returns whether it did. Where that is not enforced, it is only recorded."""
    details = dict(evidence = evidence, level = FUSE, trigger = cause, statute = statute, seq = seq)
    if not (is_enforced and ctx.mode_of("ladder") == "on"):
        ctx.audit(action, outcome = "observed", **details)
        return False
    _set_fuse(ctx, cause, ctx.audit(action, **details))
    return True

def _set_fuse(ctx, cause, seq):
    if impose_fuse(ctx, cause, seq):
        _ensure_patterns(ctx)

def lift_fuse(ctx, why, causes = None):
    """Lifts every agent's fuse, or those with the given causes, and all that led to it."""
    for agent, standing in standings(ctx).items():
        if standing.get("fuse") and (causes == None or standing["cause"] in causes):
            ctx.audit("fuse-lifted", evidence = why, ref = standing["fuse"])
            acquit(ctx, agent)
            forget_stalls(ctx, agent)

def clear_must_investigate(ctx, call):
    """One investigation lifts L2, and a subagent's lifts the root agent's too."""
    for agent in (ctx.agent, ""):
        seq = lift(ctx, agent, "must_investigate")
        if seq:
            ctx.audit("L2-cleared", evidence = call.target, ref = seq)

def hear_human(ctx, prompt):
    """Applies a human prompt to the penalties."""
    for agent in standings(ctx):
        lift(ctx, agent, "probation")
    if prompt.ruling == "more":
        lift_fuse(ctx, prompt.text, causes = _OUT_OF_BUDGET)
    elif prompt.ruling == "credit":
        lift_fuse(ctx, prompt.text)
    elif prompt.new_task or prompt.ruling == "lift":
        lift_fuse(ctx, prompt.text)
        for agent in standings(ctx):
            acquit(ctx, agent)
