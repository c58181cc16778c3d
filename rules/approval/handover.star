"""A grant from the terminal also serves the workspace's next session, since the one that asked may have ended."""

load("//base/ledger.star", "add", "entries", "is_live")

# For each workspace, a list of {"entry", "session", "taken", "spent"}. An entry's `handed` names its place there.
_handed = shared("approval.handed")

_session = section("approval.arrival", {"prompted": False})

def _offers(ctx):
    return _handed(ctx).get(ctx.workspace) or []

def _change(ctx, offers, handed, **changes):
    _handed(ctx).put(ctx.workspace, [o | changes if o["entry"]["handed"] in handed else o for o in offers])

def _is_fresh(ctx, offer):
    return is_live(ctx, offer["entry"] | {"clock_steps": ctx.clock_steps})

def hand_over(ctx, entry):
    entry["handed"] = text.hash(ctx.session, entry["key"], entry["seq"])
    offer = {"entry": entry, "session": ctx.session, "taken": False, "spent": False}
    _handed(ctx).put(ctx.workspace, [other for other in _offers(ctx) if _is_fresh(ctx, other)] + [offer])

def take_over(ctx):
    """Call it at each of the person's prompts. Only a session's first takes anything."""
    awaited = [entry["handed"] for entry in entries(ctx, "granted") if entry.get("waits") and entry.get("handed")]
    if awaited:  # this session has not ended after all
        _change(ctx, _offers(ctx), awaited, taken = True)
    if _session(ctx).prompted:
        return
    _session(ctx).prompted = True
    offers = _offers(ctx)
    free = [o for o in offers if not (o["taken"] or o["spent"]) and o["session"] != ctx.session and _is_fresh(ctx, o)]
    for offer in free:
        add(ctx, json.decode(json.encode(offer["entry"])) | {"clock_steps": ctx.clock_steps, "inherited": True})
    if free:
        _change(ctx, offers, [offer["entry"]["handed"] for offer in free], taken = True)

def is_spent_elsewhere(ctx, entry):
    return any([offer["spent"] and offer["entry"]["handed"] == entry["handed"] for offer in _offers(ctx)])

def end_handover(ctx, entry):
    _change(ctx, _offers(ctx), [entry["handed"]], spent = True)
