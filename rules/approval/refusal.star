"""What to tell an agent whose call needs a person's yes."""

load("//approval/requests.star", "new_request")
load("//base/ledger.star", "barring")

def approve_command(ctx, entry):
    """What a person types to grant the entry from a terminal."""
    quoted = ctx.state_dir.replace("'", "'\\''")
    moved = "" if ctx.state_dir == ctx.guard_home + "/state" else " --state-dir '%s'" % quoted
    return "focus-guard%s approve %s" % (moved, entry["id"])

def _with_loss(ctx, entry, said):
    """Adds what the guard measured, unless the message has it already."""
    loss = entry.get("loss", "")
    return said if loss in said else ctx.say("measured", loss = loss) + " " + said

def next_step(ctx, entry):
    """The line to show carries the measure, so that the person reads it beside the agent's claims."""
    key = "report-request" if ctx.agent else "show-appeal" if entry["appeal"] else "show-request"
    scope, terminal = scope_of(ctx, entry), approve_command(ctx, entry)
    said = ctx.say(key, command = entry["command"], scope = scope, terminal = terminal)
    return _with_loss(ctx, entry, said)

def scope_of(ctx, entry):
    return ctx.say("scope-measured", loss = entry["loss"]) if entry.get("loss") else "…"

def appeal_step(ctx, command):
    """How to appeal against a red line. A closing is no way where the guard cannot read it."""
    readable = (tables.get("host", ctx.host) or {}).get("closing_text", True) and not ctx.agent
    return ctx.say("appeal-in-closing" if readable else "appeal-by-tool", command = command)

def _dialog_reaches_a_person(ctx):
    host = tables.get("host", ctx.host) or {}
    return ctx.settings.approval == "ask" and ctx.permission_mode in host.get("asks_in_modes", ())

def refuse_unapproved(ctx, call, refusals, reason):
    """The fields of a decision whose winner is an approval."""
    request = new_request(ctx, call, refusals)
    bar = barring(ctx, request["actions"])
    if bar:
        return dict(reason = ctx.say("barred", command = bar["command"]), why = "a person barred this action")
    if request["redline"]:
        step = ctx.say("only-an-appeal", how = appeal_step(ctx, request["command"]))
        return dict(reason = reason + " " + _with_loss(ctx, request, step), request = request)
    if _dialog_reaches_a_person(ctx) and all([f.kind == "approval" or f.get("unless_granted") for f in refusals]):
        reason = (reason + " " + _with_loss(ctx, request, "")).strip()
        return dict(action = "ask", reason = ctx.say("dialog", reason = reason, command = request["command"]))
    return dict(reason = reason + " " + next_step(ctx, request), request = request)
