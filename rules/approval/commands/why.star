"""`focus-guard why`: explains a refusal from its audit records, and prints the lines that would change it."""

load("//approval/denials.star", "recent_denials")
load("//approval/refusal.star", "approve_command")
load("//approval/rulings.star", "needs_appeal")
load("//base/ledger.star", "barring", "open_requests")
load("//base/voice.star", "PREFIX")

_kinds_ahead = lazy("//approval/ahead.star", "kinds_ahead")

_INDENT = "    "
_LONGEST_CONFIG = 1024 * 1024

def _command(ctx, key, line):
    return [ctx.say(key), _INDENT + line]

def _how_to_observe(ctx, statute):
    """Says where the line goes, since TOML allows neither a key nor a table twice."""
    file = ctx.guard_home + "/config.toml"
    config, line = (files.read(file, _LONGEST_CONFIG) or "").removeprefix("\ufeff"), '%s = "observe"' % statute
    top = re.split(r"(?m)^\s*\[[\w.\"' -]+\]", config)[0]
    table = re.search(r"(?ms)^\s*\[\s*statutes\s*\](.*?)(?:^\s*\[|\z)", config)
    inline = re.search(r"(?m)^\s*statutes\s*=\s*\{([^}]*)\}", top)
    name = r"""["']?%s["']?\s*=""" % re.escape(statute)
    if table:
        key, lines = "why-replace" if re.test(r"(?m)^\s*" + name, table[1]) else "why-below", [line]
    elif re.test(r"(?m)^\s*statutes\s*\.", top):
        is_set = re.test(r"(?m)^\s*statutes\s*\.\s*" + name, top)
        key, lines = "why-replace" if is_set else "why-top", ["statutes." + line]
    elif inline:
        others = [pair.strip() for pair in inline[1].split(",") if pair.strip() and not re.test(r"^\s*" + name, pair)]
        key, lines = "why-inline", ["statutes = { %s }" % ", ".join(others + [line])]
    else:
        key, lines = "why-end", ["[statutes]", line]
    return [ctx.say("why-observe", how = ctx.say(key, file = file, statute = statute))] + [_INDENT + l for l in lines]

def _ahead_of_time(ctx, denial):
    """The command as it was shown may be cut or redacted, so it must be seen to mean the same."""
    wanted = [kind["key"] for kind in denial.get("kinds", [])]
    if not wanted or wanted != [kind["key"] for kind in _kinds_ahead(ctx, denial["command"]).kinds]:
        return []
    return _command(ctx, "why-always", "focus-guard allow --add " + shell.quote([denial["command"]]))

def _rulings(ctx, objection, denial):
    """What the person can do about this one call."""
    waiting = [entry for entry in open_requests(ctx) if entry["id"] == objection["request"] and not needs_appeal(entry)]
    if waiting:
        once = approve_command(ctx, waiting[0])
        always = _command(ctx, "why-always", once + " --always") if waiting[0].get("kinds") else []
        return _command(ctx, "why-once", once) + always
    bar = barring(ctx, denial["actions"]) if denial else None
    if bar:
        return [] if needs_appeal(bar) else _command(ctx, "why-bar", approve_command(ctx, bar))
    is_request = objection["request"] and not objection["redline"]
    return (_ahead_of_time(ctx, denial) if denial else []) or ([ctx.say("why-ask-again")] if is_request else [])

def _lasting_change(ctx, objection):
    """No setting is offered for what needs a yes: each would open more than this call."""
    statute, signature = objection["statute"], objection["signature"]
    if objection["redline"]:
        return [ctx.say("why-red-line")]
    if statute in ("self-protection", "approval"):
        return [ctx.say("why-" + statute)]
    own = extensions("why").get(statute)
    if own and not ctx.locked("statutes." + statute):
        return own(ctx, objection)
    if objection["action"] in ("high-risk-request", "high-risk-barred") or statute == "high-risk":
        return [ctx.say("why-locked")] if ctx.locked("allow") or ctx.locked("signature." + signature) else []
    is_a_penalty = statute in ("ladder", "fuse-exit", "stop-order")
    lifting = _command(ctx, "why-reset", "focus-guard reset") if is_a_penalty else []
    if ctx.locked("statutes." + statute):
        return lifting + [ctx.say("why-locked")]
    return lifting + (_how_to_observe(ctx, statute) if statute else [])

def _explain(ctx, objection):
    denial = ([entry for entry in recent_denials(ctx) if entry["seq"] == objection["seq"]] + [None])[0]
    rule = objection["statute"] + (" (%s)" % objection["signature"] if objection["signature"] else "")
    lines = ["", ctx.say("why-statute", statute = rule)]
    if objection["loss"]:
        lines.append(ctx.say("measured", loss = objection["loss"]))
    return lines + _rulings(ctx, objection, denial) + _lasting_change(ctx, objection)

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
