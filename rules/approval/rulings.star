"""What a person's yes, no or new task does to the ledger."""

load("//approval/ledger.star", "entries", "ledger", "open_requests", "record", "remove")

_appeal_step = lazy("//approval/refusal.star", "appeal_step")

def needs_appeal(entry):
    return entry["redline"] and not entry["appeal"]

def grant(ctx, entry, via):
    """Grants an entry for one use, lifting any bar on its actions."""
    book = ledger(ctx)
    if via == "terminal" or entry["appeal"]:
        remove(ctx, [bar for bar in entries(ctx, "barred") if bar != entry and set(bar["actions"]) & set(entry["actions"])])
    book.refused = [action for action in book.refused if action not in entry["actions"]]

    # The agent hears of a grant from the terminal only when a prompt wakes it.
    entry.update(state = "granted", since = ctx.now, shown = False, outlives_prompt = via == "terminal")
    record(ctx, "appeal-granted" if entry["appeal"] else "high-risk-approved", entry, via = via)

def refuse(ctx, entry, via, bar):
    record(ctx, "appeal-denied" if entry["appeal"] else "high-risk-rejected", entry, via = via, barred = bar)
    if bar:
        entry.update(state = "barred", shown = False)
    else:
        remove(ctx, [entry])

def _revoke(ctx, grants):
    for entry in grants:
        record(ctx, "high-risk-revoked", entry)
    remove(ctx, grants)

def _before_the_person(ctx):
    """The requests that a yes can mean."""
    pending = open_requests(ctx)
    if ledger(ctx).blind or not (tables.get("host", ctx.host) or {}).get("closing_text", True):
        return pending if len(pending) == 1 else []
    return [entry for entry in pending if entry["shown"]]

def _listed(some):
    return "; ".join([entry["command"] for entry in some])

def _yes(ctx):
    meant = _before_the_person(ctx)
    allowed = [entry for entry in meant if not needs_appeal(entry)]
    for entry in allowed:
        grant(ctx, entry, "prompt")
    red = [entry for entry in meant if needs_appeal(entry)]
    if red:
        return note("yes-needs-appeal", command = _listed(red), how = _appeal_step(ctx, _listed(red)))
    if not allowed and not entries(ctx, "granted"):
        pending = open_requests(ctx)
        ctx.tell(ctx.say("yes-unclear-human", requests = "; ".join(["%s (%s)" % (e["id"], e["command"]) for e in pending])))
        return note("yes-unclear", command = _listed(pending))
    return None

def _no(ctx, bar):
    meant = _before_the_person(ctx) or [entry for entry in open_requests(ctx) if entry["this_task"]]
    _revoke(ctx, entries(ctx, "granted"))
    for entry in meant:
        refuse(ctx, entry, "prompt", bar)

def _move_on(ctx, prompt):
    grants = entries(ctx, "granted")
    _revoke(ctx, [entry for entry in grants if prompt.ruling == "stop" or not entry["outlives_prompt"]])
    for entry in grants:
        entry["outlives_prompt"] = False
    for entry in open_requests(ctx):
        entry.update(since = ctx.now if entry["shown"] else entry["since"], shown = False, unshown = False, this_task = False)
    if prompt.new_task:
        ledger(ctx).refused = []

def apply_ruling(ctx, prompt):
    if prompt.ruling == "yes":
        return _yes(ctx)
    if prompt.ruling in ("no", "decline"):
        return _no(ctx, bar = prompt.ruling == "no")
    if prompt.new_task or prompt.ruling == "stop":
        _move_on(ctx, prompt)
    return None
