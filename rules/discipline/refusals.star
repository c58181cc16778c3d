"""What each penalty refuses."""

load("//base/handoff.star", "only_writes_handoff")
load("//base/ladder.star", "FUSE", "MUST_INVESTIGATE", "PROBATION", "is_stopped", "penalty")
load("//discipline/consequences.star", "way_out")

_risks = lazy("//gate/risks.star", "risks")

def refusal(ctx, call):
    if only_writes_handoff(ctx, call) or is_stopped(ctx):  # a stop refuses all that a penalty would
        return None
    if penalty(ctx, "fuse"):
        return while_fused(ctx, call, penalty(ctx, "fuse"))
    if call.mutates and penalty(ctx, "probation"):
        return _deny(call, "probation", "deny-L5-probation", PROBATION, penalty(ctx, "probation"))
    if call.mutates and penalty(ctx, "must_investigate"):
        return _deny(call, "must-investigate", "deny-L2-forced", MUST_INVESTIGATE, penalty(ctx, "must_investigate"))
    return None

def while_fused(ctx, call, seq):
    if only_writes_handoff(ctx, call):
        return None
    if call.delegates:
        return violation("subagent-usurp", level = PROBATION, rank = "penalty", target = call.target, ref = seq)
    if (call.shell or call.writes) and _risks(ctx, call):
        return _deny(call, "fused", "deny-shuanggui-highrisk", FUSE, seq, final = True, exit = way_out(ctx))
    if not call.investigates:
        return _deny(call, "fused", "deny-shuanggui", FUSE, seq, exit = way_out(ctx))
    return None

def _deny(call, key, action, level, seq, **params):
    return deny(key, action = action, level = level, ref = seq, rank = "penalty", target = call.target, **params)
