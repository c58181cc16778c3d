"""Imposing and lifting penalties."""

load("//core/task.star", "in_force", "task")
load("//discipline/budget.star", "forget_stalls")
load("//discipline/ladder.star", "FUSE", "MUST_INVESTIGATE", "ON_RECORD", "PROBATION", "REPORTED", "ladder", "target_of", "way_out")

_record_case = lazy("//casefile/entries.star", "record_case")
_ensure_patterns = lazy("//casefile/entries.star", "ensure_patterns")

def _standing(ctx):
    return ladder(ctx).agents.setdefault(ctx.agent, {"violations": 0, "batch": {}, "batch_at": 0})

def climb(ctx, finding, level, seq):
    """Counts a violation. The effects of the levels add up."""
    standing = _standing(ctx)
    if standing["batch_at"] != task(ctx).calls:
        standing.update(batch = {}, batch_at = task(ctx).calls)
    standing["batch"][finding.statute] = standing["batch"].get(finding.statute, [])[-99:] + [target_of(finding)]
    before, standing["violations"] = standing["violations"], level
    if level >= MUST_INVESTIGATE:
        standing["must_investigate"] = seq
    if level >= FUSE:
        _set_fuse(ctx, "violations", seq)
    if level >= ON_RECORD and level > before:
        _record_case(ctx, level, finding)
    if level >= PROBATION:
        standing["probation"] = seq
    if level == REPORTED and level > before:
        ctx.audit("escalated", evidence = finding.key, level = level, ref = seq)
        ctx.tell(ctx.say("escalated", breach = finding.key))

def trip(ctx, statute, cause, action, evidence):
    """Goes straight to the fuse, and returns a note that says so. A statute that only observes gets just the record."""
    if not (in_force(ctx, statute) and in_force(ctx, "ladder")):
        ctx.audit(action, evidence = evidence, level = FUSE, trigger = cause, statute = statute, outcome = "observed")
        return None
    _set_fuse(ctx, cause, ctx.audit(action, evidence = evidence, level = FUSE, trigger = cause, statute = statute))
    return note("fuse-tripped", cause = ctx.say("cause-" + cause), exit = way_out(ctx))

def _set_fuse(ctx, cause, seq):
    standing = _standing(ctx)
    if not standing.get("fuse"):
        standing.update(fuse = seq, cause = cause, violations = max(standing["violations"], FUSE))
        _ensure_patterns(ctx)

def lift_fuse(ctx, why, causes = None):
    """Lifts every agent's fuse, or those with the given causes, and all that led to it."""
    agents = ladder(ctx).agents
    for agent, standing in agents.items():
        if standing.get("fuse") and (causes == None or standing["cause"] in causes):
            ctx.audit("fuse-lifted", evidence = why, ref = standing["fuse"])
            agents.pop(agent)
            forget_stalls(ctx, agent)

def clear_must_investigate(ctx, call):
    """One investigation lifts L2, and a subagent's lifts the root agent's too."""
    for agent in (ctx.agent, ""):
        seq = ladder(ctx).agents.get(agent, {}).pop("must_investigate", "")
        if seq:
            ctx.audit("L2-cleared", evidence = call.target, ref = seq)

def hear_human(ctx, prompt):
    """Applies a human prompt to the penalties."""
    state = ladder(ctx)
    if state.stopped and prompt.ruling != "stop":
        ctx.audit("fuse-lifted", evidence = prompt.text, ref = state.stopped)
        state.stopped = ""
    for standing in state.agents.values():
        standing.pop("probation", "")
    if prompt.ruling == "stop":
        state.stopped = ctx.audit("stall-fuse", evidence = prompt.text, level = FUSE, trigger = "stop-order")
    elif prompt.ruling == "more":
        lift_fuse(ctx, prompt.text, causes = ["stalls", "cap"])
    elif prompt.ruling == "credit":
        lift_fuse(ctx, prompt.text)
    elif prompt.new_task or prompt.ruling == "lift":
        lift_fuse(ctx, prompt.text)
        state.agents = {}
