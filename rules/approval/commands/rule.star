"""`focus-guard approve` and `reject`: a person's ruling from their own terminal."""

load("//approval/rulings.star", "grant", "needs_appeal", "refuse")
load("//approval/settled.star", "still_waiting")
load("//base/ledger.star", "entries", "grant_minutes")
load("//base/redact.star", "redact")

_remember = lazy("//approval/standing.star", "remember")

def _entries(ctx):
    return still_waiting(ctx, entries(ctx, "pending")) + entries(ctx, "granted") + entries(ctx, "barred")

def _kind(entry):
    kind = "appeal" if entry["appeal"] else "request"
    if entry["redline"]:
        return "%s against the red line %s" % (kind, entry["redline"])
    return "%s (%s)" % (kind, entry["signature"]) if entry["signature"] else kind

def _listing(ctx, entry):
    loss = ctx.say("measured", loss = entry["loss"]) if entry.get("loss") else ""
    shown = {"kind": _kind(entry), "command": redact(entry["command"]), "loss": redact(loss)}
    return {name: entry[name] for name in ("id", "state", "cwd")} | shown

def _requests(ctx, _):
    return [_listing(ctx, entry) for entry in _entries(ctx)]

def _named(ctx, id):
    for entry in _entries(ctx):
        if entry["id"] == id:
            return entry
    fail(ctx.say("request-gone", id = id))

def _approve(ctx, args):
    entry = _named(ctx, args["id"])
    if needs_appeal(entry):
        fail(ctx.say("terminal-red-line"))
    grant(ctx, entry, "terminal")
    minutes = grant_minutes(ctx, entry)
    if entry["waits"]:
        approved = ctx.say("terminal-waits", hours = minutes // 60)
    else:
        approved = ctx.say("terminal-approved", minutes = minutes)
    return approved + " " + _remember(ctx, entry, "terminal") if args.get("always") else approved

def _reject(ctx, args):
    refuse(ctx, _named(ctx, args["id"]), "terminal", bar = True)
    return ctx.say("terminal-rejected")

command("requests", _requests)
command("approve", _approve)
command("reject", _reject)
