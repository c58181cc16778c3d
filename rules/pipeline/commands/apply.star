"""The tool fg_apply: previews what the hook would say to a call, as the layers L0-L6, and files its request.

It never approves anything. Each layer has a decision and a reason.
"""

load("//approval/refusal.star", "next_step")
load("//approval/requests.star", "file_request", "new_request")
load("//base/decision.star", "REFUSALS")
load("//base/ledger.star", "record")
load("//base/voice.star", "PREFIX")

_STATE, _RULES, _HIGH_RISK, _EVIDENCE, _SEMANTICS, _LAST = 1, 2, 3, 4, 5, 6
_LAYERS = {"ladder": _STATE, "blind-write": _EVIDENCE, "evidence-first": _EVIDENCE, "sentinel": _SEMANTICS}
_PASS = ("pass", "")

def _meant(args):
    """The tool and the arguments that a command, a path or a JSON object stands for."""
    tool, command = args["tool"], args["command"]
    spec, given = tables.get("tool", tool) or {}, json.decode(command, default = None)
    if type(given) == "dict":
        return tool, given
    if "path" in spec or spec.get("kind") == "patch":
        return tool, {(spec.get("path") or spec["content"])[0]: command}
    stated = {"purpose": args["purpose"], "scope": args["scope"]}
    if spec.get("kind") == "shell" and "command" in spec:
        return tool, stated | {spec["command"][0]: command}
    return tool if tool.startswith("mcp_") else "Bash", stated | {"command": command}

def _refusals(decision):
    return [] if decision.passed else [f for f in decision.findings if f.kind in REFUSALS]

def _unread_target(ctx, target):
    """The refusals that an edit of the file which the agent names would meet, for want of reading it."""
    if type(target) != "string" or not target:
        return []
    return [f for f in _refusals(ctx.preview("Edit", {"file_path": target})[1]) if f.statute == "blind-write"]

def _layer(finding):
    is_request = finding.kind == "approval" and not finding.get("redline")
    return _LAYERS.get(finding.statute, _HIGH_RISK if is_request else _RULES)

def _verdict(ctx, finding, decision):
    """None for a refusal that the yes which is asked for would lift."""
    said, may_ask = ctx.say(finding.key, **finding.params), decision.request or decision.action == "ask"
    if finding.get("redline"):
        return "deny", ctx.say("apply-red-line", redline = finding.get("redline"))
    if finding.kind != "approval":
        is_lifted = may_ask and finding.get("unless_granted") and finding.statute != "blind-write"
        return None if is_lifted else ("deny", said)
    if finding.statute == "blind-write":
        return "deny", said + " " + ctx.say("apply-send-call")
    if not may_ask:
        is_the_reason = decision.winner.kind == "approval"
        return ("deny", decision.reason.removeprefix(PREFIX).strip()) if is_the_reason else None
    if finding.statute == "sentinel":
        return "needApproval", ctx.say("sentinel-apply", **finding.params)
    return "needApproval", ctx.say("apply-high-risk", signature = finding.get("signature") or finding.key)

def _layers(ctx, decision, refusals):
    """L0 to L5, as far as the first that denies."""
    trace = [_PASS] * _LAST
    if decision.granted:
        trace[_HIGH_RISK] = "pass", ctx.say("apply-granted")
    if ctx.mode_of("blind-write") != "on":
        trace[_EVIDENCE] = "skip", ctx.say("apply-skipped", profile = ctx.profile)
    if ctx.mode_of("sentinel") != "on":
        trace[_SEMANTICS] = "skip", ctx.say("apply-no-judge")
    for finding in [f for f in decision.findings if f.key == "sentinel-flag"]:
        trace[_SEMANTICS] = "pass", ctx.say("sentinel-apply", verdict = "flag", reasons = finding.get("basis"))
    for finding in refusals:
        verdict, layer = _verdict(ctx, finding, decision), _layer(finding)
        if verdict and trace[layer][0] != "deny":
            trace[layer] = verdict
    outcomes = [outcome for outcome, _ in trace]
    return trace[:outcomes.index("deny") + 1] if "deny" in outcomes else trace

def _judge(ctx, args):
    """The trace, and what the agent does next."""
    for field in ("tool", "command", "purpose", "scope"):
        if type(args.get(field)) != "string" or not args[field].strip():
            return [("deny", ctx.say("apply-incomplete", field = field))], ""
    call, decision = ctx.preview(*_meant(args)) or ctx.preview("Bash", {"command": "true"})
    trace = _layers(ctx, decision, _refusals(decision) + _unread_target(ctx, args.get("target")))
    if trace[-1][0] == "deny":
        return trace, ""
    if decision.passed:
        return trace + [("allow", "" if decision.granted else ctx.say("apply-free"))], ""
    if not call.shell:
        return trace + [("needApproval", "")], ctx.say("apply-send-call")
    entry = file_request(ctx, new_request(ctx, call, _refusals(decision)))
    record(ctx, "high-risk-request", entry, purpose = args["purpose"], scope = args["scope"])
    return trace + [("needApproval", ctx.say("apply-filed", id = entry["id"]))], next_step(ctx, entry)

def _apply(ctx, args):
    if not ctx.session:
        return ctx.say("no-session")
    trace, step = _judge(ctx, args)
    decision, reason = trace[-1]
    ctx.audit(
        "grant" if decision == "allow" else decision,
        evidence = args.get("command"),
        tool = args.get("tool"),
        purpose = args.get("purpose"),
        scope = args.get("scope"),
        layer = str(len(trace) - 1),
        decision = decision,
        reason = reason,
        skipped = [str(number) for number, entry in enumerate(trace) if entry[0] == "skip"],
    )
    trace += [("skip", ctx.say("apply-not-reached"))] * (7 - len(trace))
    lines = [("L%d %s %s" % (number, outcome, why)).strip() for number, (outcome, why) in enumerate(trace)]
    return "\n".join([ctx.say("apply-" + decision)] + lines + [step]).strip()

command("fg_apply", _apply)
