"""`focus-guard status` and `focus-guard reset`: where a session stands, and a clean slate."""

load("//approval/ledger.star", "bars", "open_requests")
load("//core/task.star", "task")
load("//delegation/kpi.star", "delegation_pool", "kpi")
load("//discipline/budget.star", "budget", "execution_pool", "investigation_pool")
load("//discipline/ladder.star", "REPORTED", "fused", "ladder", "penalty")
load("//discipline/penalties.star", "lift_fuse")

def _status(ctx, _):
    pools = budget(ctx)
    facts = {
        "session": ctx.session,
        "host": ctx.host,
        "workspace": ctx.workspace,
        "mode": ctx.settings.mode,
        "profile": ctx.profile,
        "level": ladder(ctx).agents.get("", {}).get("violations", 0),
        "fused": fused(ctx),
        "executions": pools.executions,
        "execution_pool": execution_pool(ctx),
        "investigations": pools.investigations,
        "investigation_pool": investigation_pool(ctx),
        "delegations": pools.delegations,
        "delegation_pool": delegation_pool(ctx),
        "stalls": pools.stalls,
        "kpi": kpi(ctx).score,
        "kpi_carry": kpi(ctx).carry,
        "requests": [{"id": request["id"], "command": request["command"]} for request in open_requests(ctx)],
        "bars": [bar["command"] for bar in bars(ctx)],
    }
    lines = ctx.say("status", **facts).splitlines() + _penalties(ctx)
    lines += [ctx.say("status-request", **request) for request in facts["requests"]]
    lines += [ctx.say("status-bar", command = barred) for barred in facts["bars"]]
    return {"lines": lines, "data": facts}

def _penalties(ctx):
    lines = [ctx.say("status-stopped")] if ladder(ctx).stopped else []
    if penalty(ctx, "must_investigate"):
        lines.append(ctx.say("status-must-investigate"))
    if penalty(ctx, "probation"):
        lines.append(ctx.say("status-probation"))
    for agent, standing in ladder(ctx).agents.items():
        who = agent or ctx.say("status-root")
        if standing.get("fuse"):
            lines.append(ctx.say("status-fuse", agent = who, cause = standing["cause"], seq = standing["fuse"]))
        if standing["violations"] >= REPORTED:
            lines.append(ctx.say("status-reported", agent = who))
    return lines

def _reset(ctx, _):
    """Requests, bars and what the agent has read are not its to clear."""
    lift_fuse(ctx, "reset")
    ladder.reset(ctx)
    budget.reset(ctx)
    task(ctx).awaits_credit = False
    kpi(ctx).pool_change = 0
    ctx.audit("session-reset", via = "terminal")
    return {"lines": [ctx.say("reset-done", session = ctx.session)], "data": {"session": ctx.session}}

command("status", _status)
command("reset", _reset)
