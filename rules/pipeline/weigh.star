"""Weighs the findings. A call hears its strongest refusal that no grant lifts; a closing hears them all."""

load("//base/decision.star", "REFUSALS", "may_send_back", "priority", "strongest_violation")
load("//base/voice.star", "speak")

_level_of = lazy("//discipline/violations.star", "level_of")
_consequence = lazy("//discipline/consequences.star", "consequence")
_trip_notes = lazy("//discipline/consequences.star", "trip_notes")
_grant_for = lazy("//approval/grants.star", "grant_for")
_refuse_unapproved = lazy("//approval/refusal.star", "refuse_unapproved")

def _lifted(finding, grant):
    if finding.get("final"):
        return False
    if grant["appeal"]:
        return True
    return finding.get("unless_granted") or finding.kind == "approval" and not finding.get("redline")

def _said(ctx, finding):
    return ctx.say(finding.key, **finding.params)

def _context(ctx, notes, trips):
    bare = [_said(ctx, f) for f in notes if f.get("bare")]
    spoken = [_said(ctx, f) for f in notes if not f.get("bare")] + (_trip_notes(ctx, trips) if trips else [])
    return "\n".join(bare + ([speak(" ".join(spoken))] if spoken else []))

def _why(refusals, heard):
    if len(refusals) == 1:
        return "it is the only objection"
    return "one send-back carries every objection" if len(heard) > 1 else "it has the highest priority"

def _refusal(ctx, subject, refusals):
    is_call = ctx.event == "pre_tool"
    ranked = sorted(refusals, key = lambda finding: -priority(finding))
    heard = ranked[:1] if is_call else ranked
    winner = heard[0]
    sentences = list(set([_said(ctx, finding) for finding in heard]))
    outcome = dict(
        action = "deny" if is_call else "send_back",
        passed = False,
        winner = winner,
        objections = heard,
        statute = winner.statute,
        category = winner.get("category", ""),
        signature = winner.get("signature", ""),
        seq = ctx.new_seq(),
        why = _why(refusals, heard),
    )
    violation = strongest_violation(heard)
    if violation:
        outcome["level"] = _level_of(ctx, violation)
        sentences.append(_consequence(ctx, outcome["level"]))
    outcome["reason"] = " ".join(sentences).strip()
    if winner.kind == "approval" and is_call:
        outcome.update(_refuse_unapproved(ctx, subject, refusals, outcome["reason"]))
    outcome["reason"] = speak(outcome["reason"])
    return outcome

def _weigh_call(ctx, call, refusals):
    grant = _grant_for(ctx, call, refusals)
    standing = [f for f in refusals if not (grant and _lifted(f, grant))]
    if standing:
        return _refusal(ctx, call, standing)
    return dict(granted = True, grant = grant, why = "a person granted this call")

def _weigh_closing(ctx, closing, refusals):
    if may_send_back(ctx, closing):
        return _refusal(ctx, closing, refusals)
    return dict(why = "the last closing was already sent back")

def _mended(call, notes):
    """The JSON of the call's arguments with those that the notes set, or ""."""
    changes = {name: value for f in notes for name, value in f.get("set_args", {}).items()}
    return json.encode(call.args | changes) if changes else ""

def _is_enforced(finding):
    return finding.mode == "on" or finding.kind == "log"

def weigh(ctx, subject, findings):
    """The fields in which the decision differs from no objection."""
    is_call, is_closing = ctx.event == "pre_tool", ctx.event in ("stop", "subagent_stop")
    refusals = [f for f in findings if _is_enforced(f) and f.kind in REFUSALS]
    outcome = {}
    if refusals and (is_call or is_closing):
        outcome = (_weigh_call if is_call else _weigh_closing)(ctx, subject, refusals)

    if outcome.get("action") != "deny":
        findings = [f for f in findings if not f.get("if_refused")]
    enforced = [f for f in findings if _is_enforced(f)]
    notes = [f for f in enforced if f.kind == "note"]
    if is_call and "action" not in outcome:
        outcome["input"] = _mended(subject, notes)
    if not (is_call or is_closing):
        notes = refusals + notes  # It has already happened, so a refusal can only be said.
    return outcome | dict(
        context = _context(ctx, notes, [] if is_closing else [f for f in enforced if f.kind == "trip"]),
        findings = enforced,
        observed = [f for f in findings if not _is_enforced(f)],
        remarked = True,
    )
