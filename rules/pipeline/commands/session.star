"""`focus-guard status` and `focus-guard reset`: where a session stands, and a clean slate."""

load("//base/ladder.star", "REPORTED", "clear_ladder", "fused", "penalty", "standings", "stop_order")
load("//base/ledger.star", "bars", "open_requests")
load("//delegation/kpi.star", "delegation_pool", "reset_pool", "scores")
load("//discipline/budget.star", "reset_budget", "usage")
load("//discipline/penalties.star", "lift_fuse")

def _summary(request):
    return {"id": request["id"], "command": request["command"], "loss": request.get("loss", "")}

def _status(ctx, _):
    used, score = usage(ctx), scores(ctx)
    facts = {
        "session": ctx.session,
        "host": ctx.host,
        "workspace": ctx.workspace,
        "mode": ctx.settings.mode,
        "profile": ctx.profile,
        "level": standings(ctx).get("", {}).get("violations", 0),
        "fused": fused(ctx),
        "executions": used.executions,
        "execution_pool": used.execution_pool,
        "investigations": used.investigations,
        "investigation_pool": used.investigation_pool,
        "delegations": used.delegations,
        "delegation_pool": delegation_pool(ctx),
        "stalls": used.stalls,
        "kpi": score.unsettled,
        "kpi_carry": score.carry,
        "requests": [_summary(request) for request in open_requests(ctx)],
        "paused_until": text.iso_time(ctx.overridden_until) if ctx.overridden_until else "",
        "bars": [bar["command"] for bar in bars(ctx)],
    }
    lines = ctx.say("status", **facts).splitlines() + _penalties(ctx)
    if facts["paused_until"]:
        lines.append(ctx.say("status-paused", until = facts["paused_until"]))
    for request in facts["requests"]:
        lines.append(ctx.say("status-request", **request))
        if request["loss"]:
            lines.append(ctx.say("status-loss", loss = request["loss"]))
    lines += [ctx.say("status-bar", command = barred) for barred in facts["bars"]]
    return {"lines": lines, "data": facts}

def _penalties(ctx):
    lines = [ctx.say("status-stopped")] if stop_order(ctx) else []
    if penalty(ctx, "must_investigate"):
        lines.append(ctx.say("status-must-investigate"))
    if penalty(ctx, "probation"):
        lines.append(ctx.say("status-probation"))
    for agent, standing in standings(ctx).items():
        who = agent or ctx.say("status-root")
        if standing.get("fuse"):
            lines.append(ctx.say("status-fuse", agent = who, cause = standing["cause"], seq = standing["fuse"]))
        if standing["violations"] >= REPORTED:
            lines.append(ctx.say("status-reported", agent = who))
    return lines

def _reset(ctx, _):
    """Requests, bars and what the agent has read are not its to clear."""
    lift_fuse(ctx, "reset")
    clear_ladder(ctx)
    reset_budget(ctx)
    reset_pool(ctx)
    ctx.audit("session-reset", via = "terminal")
    return {"lines": [ctx.say("reset-done", session = ctx.session)], "data": {"session": ctx.session}}

command("status", _status)
command("reset", _reset)
