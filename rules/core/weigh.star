"""Picks the one reason that the agent hears: the strongest refusal that no grant lifts."""

load("//core/voice.star", "speak")

_level_of = lazy("//discipline/ladder.star", "level_of")
_consequence = lazy("//discipline/ladder.star", "consequence")
_grant_for = lazy("//approval/grants.star", "grant_for")
_refuse_unapproved = lazy("//approval/refusal.star", "refuse_unapproved")

REFUSALS = ("deny", "violation", "approval")

# The guard's own record of a send-back: some hosts never say that a stop follows one.
send_back = section("send-back", {"just_sent": False}, scope = "agent")

def priority(finding):
    return finding.get("priority", 80 if finding.kind == "approval" else 50)

def _lifted(finding, grant):
    if finding.get("final"):
        return False
    if grant["appeal"]:
        return True
    return finding.get("unless_granted") or finding.kind == "approval" and not finding.get("redline")

def _said(ctx, finding):
    return ctx.say(finding.key, **finding.params)

def _context(ctx, notes):
    bare = [_said(ctx, f) for f in notes if f.get("bare")]
    spoken = " ".join([_said(ctx, f) for f in notes if not f.get("bare")])
    return "\n".join(bare + ([speak(spoken)] if spoken else []))

def _refusal(ctx, subject, refusals):
    winner = max(refusals, key = priority)
    outcome = dict(
        action = "deny" if ctx.event == "pre_tool" else "send_back",
        passed = False,
        reason = _said(ctx, winner),
        winner = winner,
        statute = winner.statute,
        category = winner.get("category", ""),
        signature = winner.get("signature", ""),
        seq = ctx.new_seq(),
        why = "it has the highest priority" if len(refusals) > 1 else "it is the only objection",
    )
    if winner.kind == "violation":
        outcome["level"] = _level_of(ctx, winner)
        outcome["reason"] = (outcome["reason"] + " " + _consequence(ctx, outcome["level"])).strip()
    elif winner.kind == "approval" and ctx.event == "pre_tool":
        outcome.update(_refuse_unapproved(ctx, subject, refusals, winner, outcome["reason"]))
    outcome["reason"] = speak(outcome["reason"])
    return outcome

def weigh(ctx, subject, findings):
    """The fields in which the decision differs from no objection."""
    enforced = [f for f in findings if f.mode == "on" or f.kind == "log"]
    refusals = [f for f in enforced if f.kind in REFUSALS]
    notes = [f for f in enforced if f.kind == "note"]
    outcome = {}

    if refusals and ctx.event == "pre_tool":
        grant = _grant_for(ctx, subject, refusals)
        if grant:
            refusals = [f for f in refusals if not _lifted(f, grant)]
            if not refusals:
                outcome = dict(granted = True, grant = grant, why = "a person granted this call")
    elif ctx.event in ("stop", "subagent_stop"):
        if refusals and (subject.resumed or send_back(ctx).just_sent):
            refusals, outcome = [], dict(why = "the last closing was already sent back")
    else:
        # It has already happened, so a refusal can only be said.
        refusals, notes = [], refusals + notes

    if refusals:
        outcome = _refusal(ctx, subject, refusals)
    return outcome | dict(
        context = _context(ctx, notes),
        findings = enforced,
        observed = [f for f in findings if f.mode != "on" and f.kind != "log"],
        remarked = True,
    )
