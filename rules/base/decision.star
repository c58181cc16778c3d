"""What a statute may ask of a finding or a decision. pipeline/weigh.star makes the decision."""

REFUSALS = ("deny", "violation", "approval")

# The guard's own record of a send-back: some hosts never say that a stop follows one.
send_back = section("send-back", {"just_sent": False}, scope = "agent")

def may_send_back(ctx, closing):
    return not (closing.resumed or send_back(ctx).just_sent)

def note_send_back(ctx, sent):
    if send_back(ctx).just_sent != sent:
        send_back(ctx).just_sent = sent

def priority(finding):
    return finding.get("priority") if "priority" in finding.params else _rank(finding.kind)

def _rank(kind):
    return tables.get("rank", "approval" if kind == "approval" else "ordinary")["priority"]

def objections(decision):
    """The refusals that the agent hears. A layer's own decide may name only the winner."""
    return getattr(decision, "objections", None) or ([decision.winner] if decision.winner else [])

def objected(decision, statute):
    return any([finding.statute == statute for finding in objections(decision)])

def counted_violation(decision):
    """The one violation that a decision counts on the ladder, or None."""
    return strongest_violation(objections(decision))

def strongest_violation(findings):
    violations = [f for f in findings if f.kind == "violation"]
    return max(violations, key = lambda f: f.get("level", 1)) if violations else None
