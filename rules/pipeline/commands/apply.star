"""The tool fg_apply: runs a call through the layers L0-L6 before it is made, and files its request.

It never approves anything. Each layer returns its decision and a reason.
"""

load("//approval/ahead.star", "call_for")
load("//approval/refusal.star", "next_step")
load("//approval/requests.star", "file_request", "new_request")
load("//base/ladder.star", "fused", "penalised")
load("//base/ledger.star", "barring", "entries", "record")
load("//base/secrets/names.star", "is_secret_file")
load("//casefile/evidence.star", "unread")
load("//conduct/statutes/secrets.star", "secret_findings")
load("//gate/findings.star", "risk_findings")
load("//protection/protection.star", "protection_findings")
load("//sentinel/assess.star", "assess", "findings_for")

_PASS = ("pass", "")

def _complete(ctx, args):
    for field in ("tool", "command", "purpose", "scope"):
        if type(args.get(field)) != "string" or not args[field].strip():
            return "deny", ctx.say("apply-incomplete", field = field)
    return _PASS

def _state(ctx, case):
    if fused(ctx) or penalised(ctx):
        return "deny", ctx.say("apply-fused")
    return _PASS

def _red_line(ctx, case):
    for finding in case.findings:
        if finding.get("redline"):
            return "deny", ctx.say("apply-red-line", redline = finding.get("redline"))
        if finding.kind != "approval":
            return "deny", ctx.say(finding.key, **finding.params)
    return _PASS

def _request(ctx, case):
    return new_request(ctx, case.call, case.findings) if case.findings else None

def _standing(ctx, request, reason):
    if barring(ctx, request["actions"]):
        return "deny", ctx.say("apply-barred")
    if any([entry["key"] == request["key"] for entry in entries(ctx, "granted")]):
        return "pass", ctx.say("apply-granted")
    return "needApproval", reason

def _high_risk(ctx, case):
    request = _request(ctx, case)
    return _standing(ctx, request, ctx.say("apply-high-risk", signature = request["signature"])) if request else _PASS

def _evidence(ctx, case):
    if ctx.mode_of("blind-write") != "on":
        return "skip", ctx.say("apply-skipped", profile = ctx.profile)
    for path in case.targets:
        found = files.stat(path)
        if found and found.is_file and unread(ctx, path):
            if is_secret_file(ctx, path):  # Reading it is no way out.
                return "deny", ctx.say("blind-secret", target = files.relative(path)) + " " + ctx.say("apply-send-call")
            return "deny", ctx.say("apply-unread", target = files.relative(path))
    return _PASS

def _semantics(ctx, case):
    if ctx.mode_of("sentinel") != "on":
        return "skip", ctx.say("apply-no-judge")
    if not case.call.shell:
        return _PASS
    found = assess(ctx, case.call, purpose = case.args["purpose"], scope = case.args["scope"])
    reason = ""
    if found["reasons"]:
        reason = ctx.say("sentinel-apply", verdict = found["verdict"], reasons = "; ".join(found["reasons"]))
    stops = [finding for finding in findings_for(ctx, case.call, found) if finding.kind == "approval"]
    case.findings.extend(stops)
    return _standing(ctx, _request(ctx, case), reason) if stops else ("pass", reason)

def _case(ctx, args):
    call = call_for(ctx, args["tool"], args["command"]) or call_for(ctx, "", "true")
    findings = [f for f in risk_findings(ctx, call) + protection_findings(ctx, call) if f.kind != "log"]
    if ctx.mode_of("secrets") == "on":
        findings += secret_findings(ctx, call)
    targets = [write.path for write in call.writes if write.how in ("edit", "overwrite")]
    if type(args.get("target")) == "string" and args["target"]:
        targets.append(files.resolve(args["target"]))
    return struct(args = args, call = call, findings = findings, targets = targets)

def _conclude(ctx, case, trace):
    """Layer 6. Returns its entry in the trace, and what the agent does next."""
    if "needApproval" not in [decision for decision, _ in trace]:
        return ("allow", "" if case.findings else ctx.say("apply-free")), ""
    if not case.call.shell:
        return ("needApproval", ""), ctx.say("apply-send-call")
    entry = file_request(ctx, _request(ctx, case))
    record(ctx, "high-risk-request", entry, purpose = case.args["purpose"], scope = case.args["scope"])
    return ("needApproval", ctx.say("apply-filed", id = entry["id"])), next_step(ctx, entry)

def _apply(ctx, args):
    if not ctx.session:
        return ctx.say("no-session")
    trace, step = [_complete(ctx, args)], ""
    case = _case(ctx, args) if trace[0] == _PASS else None
    for layer in (_state, _red_line, _high_risk, _evidence, _semantics):
        if trace[-1][0] != "deny":
            trace.append(layer(ctx, case))
    if trace[-1][0] != "deny":
        last, step = _conclude(ctx, case, trace)
        trace.append(last)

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
