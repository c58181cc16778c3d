"""`focus-guard why`: explains a refusal from its audit records, and prints the lines that would change it."""

load("//approval/denials.star", "recent_denials")
load("//approval/refusal.star", "approve_command")
load("//approval/rulings.star", "needs_appeal")
load("//base/ledger.star", "barring", "open_requests")
load("//base/voice.star", "PREFIX")

_INDENT = "    "

def _command(ctx, key, line):
    return [ctx.say(key), _INDENT + line]

def _setting(ctx, *lines):
    key = "why-table" if lines[0].startswith("[") else "why-setting"
    return [ctx.say(key, file = ctx.guard_home + "/config.toml")] + [_INDENT + line for line in lines]

def _extended(ctx, name, more):
    values = list(set(list(getattr(ctx.settings, name)) + more))
    return _setting(ctx, "%s = [%s]" % (name, ", ".join([json.encode(value) for value in values])))

def _narrowest_setting(ctx, signature, kinds):
    names, subjects = set([kind["kind"] for kind in kinds]), [kind["subject"] for kind in kinds]
    if names == set(["push"]):
        return _extended(ctx, "push_branches", subjects)
    if names == set(["delete"]):
        return _extended(ctx, "disposable", subjects)
    return _extended(ctx, "allow", [signature])

def _rulings(ctx, objection, denial):
    """What the person can do about this one call."""
    waiting = [entry for entry in open_requests(ctx) if entry["id"] == objection["request"] and not needs_appeal(entry)]
    if waiting:
        once = approve_command(ctx, waiting[0])
        always = _command(ctx, "why-always", once + " --always") if waiting[0].get("kinds") else []
        return _command(ctx, "why-once", once) + always
    bar = barring(ctx, denial["actions"]) if denial else None
    return _command(ctx, "why-bar", approve_command(ctx, bar)) if bar else []

def _lasting_change(ctx, objection, denial):
    statute, signature = objection["statute"], objection["signature"]
    if objection["redline"]:
        return [ctx.say("why-red-line")]
    if statute in ("self-protection", "approval"):
        return [ctx.say("why-" + statute)]
    if statute == "high-risk" and tables.get("signature", signature):
        if ctx.locked("allow") or ctx.locked("signature." + signature):
            return [ctx.say("why-locked")]
        return _narrowest_setting(ctx, signature, denial.get("kinds", []) if denial else [])
    lifting = _command(ctx, "why-reset", "focus-guard reset") if statute in ("ladder", "fuse-exit") else []
    if ctx.locked("statutes." + statute):
        return lifting + [ctx.say("why-locked")]
    return lifting + (_setting(ctx, "[statutes]", '%s = "observe"' % statute) if statute else [])

def _explain(ctx, objection):
    denial = ([entry for entry in recent_denials(ctx) if entry["seq"] == objection["seq"]] + [None])[0]
    rule = objection["statute"] + (" (%s)" % objection["signature"] if objection["signature"] else "")
    lines = ["", ctx.say("why-statute", statute = rule)]
    if objection["loss"]:
        lines.append(ctx.say("measured", loss = objection["loss"]))
    return lines + _rulings(ctx, objection, denial) + _lasting_change(ctx, objection, denial)

def _why(ctx, args):
    objections = args["objections"]
    if not objections:
        return [ctx.say("why-nothing")]
    first = objections[0]
    heading = "why-closing" if first["outcome"] == "send_back" else "why-call"
    lines = [
        ctx.say(heading, time = first["time"], tool = first["tool"], subject = text.one_line(first["evidence"])),
        ctx.say("why-told", reason = text.one_line(first["reason"].removeprefix(PREFIX))),
    ]
    return lines + [line for objection in objections for line in _explain(ctx, objection)]

command("why", _why)
