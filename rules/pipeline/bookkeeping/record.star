"""Bookkeeping: writes each refusal, and each finding that asks for it, to the audit log."""

load("//base/decision.star", "REFUSALS", "counted_violation", "note_send_back", "objections")

def _action(finding):
    if finding.kind == "approval":
        return "high-risk-request"
    return finding.get("action", "violation-" + finding.key if finding.kind == "violation" else finding.key)

def _audit(ctx, subject, finding, action, **details):
    if hasattr(subject, "tool"):
        details["tool"] = subject.tool
    for name in ("signature", "redline", "basis", "ref", "loss"):
        details[name] = finding.get(name) or None
    details["class"] = finding.get("category")
    evidence = finding.get("evidence") or finding.get("target")
    evidence = evidence or getattr(subject, "command", "") or getattr(subject, "target", "")
    ctx.audit(action, evidence = evidence, statute = finding.statute, **details)

def _record_objection(ctx, subject, decision, finding):
    request = decision.request
    is_barred = finding.kind == "approval" and decision.action == "deny" and not request
    counted = counted_violation(decision)
    _audit(
        ctx,
        subject,
        finding,
        "high-risk-barred" if is_barred else _action(finding),
        seq = decision.seq if finding == (counted or decision.winner) else None,
        level = decision.level if finding == counted else finding.get("level"),
        outcome = decision.action,
        reason = decision.reason,
        request = request["id"] if request else None,
    )

def _is_no_news(decision, finding):
    """An excuse lets nothing through if the call is refused all the same, and a permission records its own use."""
    if finding.key == "high-risk-excused":
        return decision.action == "deny" or finding.get("basis").startswith("standing ")
    return finding.get("pardons")  # authorisation records a pardon when it grants it

def _record(ctx, subject, decision):
    for finding in objections(decision):
        _record_objection(ctx, subject, decision, finding)
    for finding in decision.findings:
        is_wanted = finding.kind == "log" or finding.kind == "note" and finding.get("action")
        if is_wanted and not _is_no_news(decision, finding):
            _audit(ctx, subject, finding, _action(finding), level = finding.get("level"))
    for finding in decision.observed:
        if finding.kind in REFUSALS or finding.kind == "note" and finding.get("action"):
            _audit(ctx, subject, finding, _action(finding), outcome = "observed")

def _record_closing(ctx, closing, decision):
    note_send_back(ctx, not decision.passed)
    _record(ctx, closing, decision)

def _record_prompt(ctx, prompt, decision):
    if prompt.human:
        note_send_back(ctx, False)  # the person broke in, so the next closing is a new one
    _record(ctx, prompt, decision)

statute(
    "record",
    gate = True,
    core = True,
    after = ["fuse"],  # a refusal may refer to the fuse that has just tripped
    commit = {
        "session_start:remarked": _record,
        "prompt": _record_prompt,
        "pre_tool:remarked": _record,
        "post_tool:remarked": _record,
        "stop": _record_closing,
        "subagent_stop": _record_closing,
    },
)
