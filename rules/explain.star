"""What `focus-guard explain` shows: how an event was read, each finding, and what became of it."""

load("//base/decision.star", "REFUSALS", "objections", "priority")

_ACTIVITIES = ("investigates", "mutates", "delegates", "runs", "neutral")

def _outcome(finding, decision):
    if finding in objections(decision):
        return "decides"
    if finding in decision.observed:
        return "only observed"
    if finding.kind not in REFUSALS:
        return "logged" if finding.kind == "log" else "said to the model"
    return "outranked" if decision.winner else "lifted"

def _finding(finding, decision):
    return dict(
        kind = finding.kind,
        statute = finding.statute,
        name = finding.get("signature") or finding.key,
        signature = finding.get("signature", ""),
        evidence = str(finding.get("evidence") or finding.get("target") or ""),
        source = finding.get("source") or finding.source,
        priority = priority(finding),
        outcome = _outcome(finding, decision),
    )

def _activity(subject):
    if getattr(subject, "ruling", ""):
        return "rules " + subject.ruling
    if getattr(subject, "new_task", False):
        return "starts a task"
    return "".join([name for name in _ACTIVITIES if getattr(subject, name, False)])

def explain(ctx, subject, findings, decision):
    return dict(
        activity = _activity(subject),
        commands = [dict(argv = command.argv, cwd = command.cwd) for command in getattr(subject, "commands", [])],
        reads = [files.relative(read.path) for read in getattr(subject, "reads", [])],
        writes = ["%s (%s)" % (files.relative(write.path), write.how) for write in getattr(subject, "writes", [])],
        findings = [_finding(finding, decision) for finding in findings],
        why = decision.why,
    )
