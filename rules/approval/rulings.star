"""What a person's yes, no or new task does to the ledger."""

load("//approval/requests.star", "listed")
load(
    "//base/ledger.star",
    "bars",
    "before_the_person",
    "entries",
    "forget_refused",
    "mark_barred",
    "mark_granted",
    "note_waking_prompt",
    "open_requests",
    "put_out_of_sight",
    "record",
    "remove",
)

_appeal_step = lazy("//approval/refusal.star", "appeal_step")
_end_handover = lazy("//approval/handover.star", "end_handover")
_hand_over = lazy("//approval/handover.star", "hand_over")
_explain_unsure = lazy("//approval/doubts.star", "explain_unsure")
_grantable = lazy("//approval/doubts.star", "grantable")
_is_outright_yes = lazy("//approval/agreement.star", "is_outright_yes")
_is_question = lazy("//orders/sentences.star", "is_question")
_lift_fuse = lazy("//discipline/penalties.star", "lift_fuse")
_note_settled = lazy("//approval/settled.star", "note_settled")
_remember = lazy("//approval/standing.star", "remember")

def needs_appeal(entry):
    return entry["redline"] and not entry["appeal"]

def grant(ctx, entry, via):
    """Grants an entry for one use. From the terminal or on appeal, that lifts any bar on its actions."""
    if entry.get("handed"):
        _end_handover(ctx, entry)  # approving twice is still one yes
    if via == "terminal" or entry["appeal"]:
        remove(ctx, [bar for bar in bars(ctx) if bar != entry and set(bar["actions"]) & set(entry["actions"])])

    # The agent hears of a grant from the terminal only when a prompt wakes it.
    mark_granted(ctx, entry, outlives_prompt = via == "terminal")
    record(ctx, "appeal-granted" if entry["appeal"] else "high-risk-approved", entry, via = via)
    if via == "terminal":
        _hand_over(ctx, entry)
    _lift_fuse(ctx, "approved", causes = ["resends"])

def refuse(ctx, entry, via, bar):
    if entry.get("handed"):
        _end_handover(ctx, entry)
    record(ctx, "appeal-denied" if entry["appeal"] else "high-risk-rejected", entry, via = via, barred = bar)
    if bar:
        _note_settled(ctx, entry["actions"])
        mark_barred(entry)
    else:
        remove(ctx, [entry])

def _revoke(ctx, grants):
    for entry in grants:
        record(ctx, "high-risk-revoked", entry)
        if entry.get("handed") and not entry.get("inherited"):
            _end_handover(ctx, entry)
    remove(ctx, grants)

def _drop_left_out(ctx):
    """The person has answered a closing, so what the agent left out of it is no longer asked."""
    remove(ctx, [entry for entry in open_requests(ctx) if not (entry["shown"] or entry["unshown"] or entry["redline"])])

def _meant_by_yes(ctx, prompt):
    shown = before_the_person(ctx, is_outright = False)
    offered = before_the_person(ctx, is_outright = True)
    if not shown and offered and _is_outright_yes(ctx, getattr(prompt, "words", prompt.text), offered):
        return offered
    return shown

def _granted_nothing(ctx):
    pending = open_requests(ctx)
    choices = "; ".join(["%s (%s)" % (entry["id"], entry["command"]) for entry in pending])
    ctx.tell(ctx.say("yes-unclear-human", requests = choices))
    return note("yes-unclear", command = listed(pending))

def _yes(ctx, prompt):
    meant = _meant_by_yes(ctx, prompt)
    allowed = [entry for entry in meant if not needs_appeal(entry)]
    note_waking_prompt(ctx)
    for entry in allowed:
        grant(ctx, entry, "prompt")
    if allowed:
        _drop_left_out(ctx)
    if getattr(prompt, "always", False):
        for entry in allowed if meant else entries(ctx, "granted"):
            ctx.tell(_remember(ctx, entry, "prompt"))
    red = [entry for entry in meant if needs_appeal(entry)]
    if red:
        return note("yes-needs-appeal", command = listed(red), how = _appeal_step(ctx, listed(red)))
    return None if entries(ctx, "granted") else _granted_nothing(ctx)

def _no(ctx, bar):
    meant = before_the_person(ctx, is_outright = False) or [e for e in open_requests(ctx) if e["this_task"]]
    meant = meant or before_the_person(ctx, is_outright = True)
    _revoke(ctx, entries(ctx, "granted"))
    for entry in meant:
        refuse(ctx, entry, "prompt", bar)
    _drop_left_out(ctx)

def _move_on(ctx, prompt):
    unanswered = _grantable(ctx, is_outright = False) if getattr(prompt, "unsure", False) else []
    lapsing = [entry for entry in entries(ctx, "granted") if prompt.ruling == "stop" or not entry["outlives_prompt"]]
    _revoke(ctx, lapsing)
    note_waking_prompt(ctx)
    passed_over = [entry for entry in open_requests(ctx) if not entry["unshown"]]
    if passed_over and not unanswered and not _is_question(text.tail(prompt.words, 300)):  # it may be about them
        remove(ctx, passed_over)
    put_out_of_sight(ctx)
    if prompt.new_task:
        forget_refused(ctx)
    return _explain_unsure(ctx, unanswered) if unanswered else None

def apply_ruling(ctx, prompt):
    if prompt.ruling == "yes":
        return _yes(ctx, prompt)
    if prompt.ruling in ("no", "decline"):
        return _no(ctx, bar = prompt.ruling == "no")
    if prompt.new_task or prompt.ruling == "stop":
        return _move_on(ctx, prompt)
    return None
