"""Writes each refusal, and each finding that asks for it, to the audit log."""

load("//core/weigh.star", "REFUSALS", "send_back")

def _action(finding):
    if finding.kind == "approval":
        return "high-risk-request"
    return finding.get("action", "violation-" + finding.key if finding.kind == "violation" else finding.key)

def _audit(ctx, subject, finding, action, **details):
    if hasattr(subject, "tool"):
        details["tool"] = subject.tool
    for name in ("signature", "redline", "basis", "ref"):
        details[name] = finding.get(name) or None
    details["class"] = finding.get("category")
    evidence = finding.get("evidence") or finding.get("target") or getattr(subject, "command", "") or getattr(subject, "target", "")
    ctx.audit(action, evidence = evidence, statute = finding.statute, **details)

def _record(ctx, subject, decision):
    winner, request = decision.winner, decision.request
    if winner:
        barred = winner.kind == "approval" and decision.action == "deny" and not request
        _audit(
            ctx,
            subject,
            winner,
            "high-risk-barred" if barred else _action(winner),
            seq = decision.seq,
            level = decision.level or winner.get("level"),
            outcome = decision.action,
            reason = decision.reason,
            request = request["id"] if request else None,
        )
    for finding in decision.findings:
        if finding.kind == "log" or finding.kind == "note" and finding.get("action"):
            _audit(ctx, subject, finding, _action(finding), level = finding.get("level"))
    for finding in decision.observed:
        if finding.kind in REFUSALS or finding.get("action"):
            _audit(ctx, subject, finding, _action(finding), outcome = "observed")

def _record_closing(ctx, closing, decision):
    if send_back(ctx).just_sent != (not decision.passed):
        send_back(ctx).just_sent = not decision.passed
    _record(ctx, closing, decision)

def _record_prompt(ctx, prompt, decision):
    if prompt.human and send_back(ctx).just_sent:
        send_back(ctx).just_sent = False  # the person broke in, so the next closing is a new one
    _record(ctx, prompt, decision)

statute(
    "record",
    gate = True,
    core = True,
    commit = {
        "session_start:remarked": _record,
        "prompt": _record_prompt,
        "pre_tool:remarked": _record,
        "post_tool:remarked": _record,
        "stop": _record_closing,
        "subagent_stop": _record_closing,
    },
)
