"""`focus-guard status`: what needs the person, and what the last tasks did, in all of a workspace's sessions."""

load("//base/ladder.star", "REPORTED", "fused", "penalty", "standings", "stop_order")
load("//base/ledger.star", "bars")
load("//base/redact.star", "redact")
load("//delegation/kpi.star", "delegation_pool", "scores")
load("//discipline/budget.star", "usage")
load("//pipeline/brief.star", "TASKS_SHOWN", "brief")
load("//pipeline/receipt.star", "account_lines", "file_names")

_MINUTE, _HOUR, _DAY = 60 * 1000, 60 * 60 * 1000, 24 * 60 * 60 * 1000

def _figures(ctx):
    used, score = usage(ctx), scores(ctx)
    return {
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
        "paused_until": text.iso_time(ctx.overridden_until) if ctx.overridden_until else "",
        "bars": [redact(bar["command"]) for bar in bars(ctx)],
    }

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

def _is_abandoned(ctx, session):
    return bool(session["tasks"]) and ctx.now - session["tasks"][0]["at"] > _DAY

def _needs(ctx, session):
    lines = []
    for request in session["requests"]:
        lines.append(ctx.say("status-request", id = request["id"], command = request["command"]))
        if request["loss"]:
            lines.append(ctx.say("status-loss", loss = request["loss"]))
        command = request["approve"]
        lines.append(ctx.say("status-approve", command = command) if command else ctx.say("status-red-line"))
    if session["held"] and not _is_abandoned(ctx, session):
        lines += ctx.say("status-held", session = shell.quote(session["session"])).splitlines()
    return lines

def _ago(ctx, at):
    age = ctx.now - at
    if age < _MINUTE:
        return ctx.say("status-now")
    if age < 2 * _HOUR:
        return ctx.say("status-minutes", count = age // _MINUTE)
    if age < 2 * _DAY:
        return ctx.say("status-hours", count = age // _HOUR)
    return ctx.say("status-days", count = age // _DAY)

def _task_lines(ctx, task):
    facts = task["account"]
    if facts:
        told = account_lines(ctx, facts, "" if task["undone"] else "focus-guard undo " + task["id"])
        told += [ctx.say("status-files", names = file_names(facts))] if facts["files"] else []
    else:
        told = [ctx.say("status-unchanged")]
    told += [ctx.say("status-undone")] if task["undone"] else [] if task["ended"] else [ctx.say("status-unfinished")]
    heading = ctx.say("status-task", when = _ago(ctx, task["at"]), host = task["host"], prompt = task["prompt"])
    return [heading] + ["    " + line for line in told]

def _status(ctx, args):
    """The caller is the latest session, and args["others"] are the briefs of the rest."""
    figures, sessions = _figures(ctx), [brief(ctx)] + (args.get("others") or [])
    needs = [line for session in sessions for line in _needs(ctx, session)]
    lines = [ctx.say("status-needs")] + needs if needs else [ctx.say("status-no-needs")]
    if figures["paused_until"]:
        lines.append(ctx.say("status-paused", minutes = (ctx.overridden_until - ctx.now - 1) // _MINUTE + 1))
    elif figures["mode"] == "observe":
        lines.append(ctx.say("status-observing"))

    tasks = [task for session in sessions for task in session["tasks"]]
    tasks = sorted(tasks, key = lambda task: -task["at"])[:TASKS_SHOWN]
    if tasks:
        lines += ["", ctx.say("status-tasks")] + [line for task in tasks for line in _task_lines(ctx, task)]
    if args.get("all"):
        lines += [""] + ctx.say("status", **figures).splitlines() + _penalties(ctx)
        lines += [ctx.say("status-bar", command = barred) for barred in figures["bars"]]
    requests = [request | {"session": session["session"]} for session in sessions for request in session["requests"]]
    return {"lines": lines, "data": figures | {"requests": requests, "tasks": tasks}}

command("brief", lambda ctx, _: brief(ctx))
command("status", _status)
