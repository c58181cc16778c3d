"""The one ledger of requests, grants and bars, which a session shares with its subagents.

An entry is a dict. Its state is "pending", "granted" or "barred"; a spent or
declined entry is removed. See approval/requests.star for the other keys. Only this file changes an entry.
"""

ledger = section("ledger", {
    "entries": [],
    "blind": False,  # the last closing came without its text
    "refused": [],  # actions refused as direct commands in this task, and never granted
})

def action_keys(signature, category, targets):
    """Names an action so that its respellings agree. A path is the same loss whatever deletes it."""
    if category == "delete" and targets and all([files.resolve(t, follow = False) == t for t in targets]):
        return [text.hash(category, target) for target in targets]
    return [text.hash(signature, *targets)]

# "woken" is set while the last prompt is one that the person did not write.
_turn = section("approval.turn", {"woken": False})

_MINUTE = 60 * 1000

# A healthy clock is corrected by less than this.
_CLOCK_SLACK = 5000

# A grant that waits for an agent to be woken lasts this many times as long as another: by default, a day.
_WAITING_FACTOR = 48

def _grant_holds(ctx, entry):
    """Nobody knows how much time has passed across a step of the clock, so that ends a grant."""
    age = ctx.now - entry["since"]
    is_same_clock = entry.get("clock_steps", ctx.clock_steps) == ctx.clock_steps and age >= -_CLOCK_SLACK
    return is_same_clock and age <= grant_minutes(ctx, entry) * _MINUTE

def grant_minutes(ctx, entry):
    return ctx.settings.gate.grant_minutes * (_WAITING_FACTOR if entry.get("waits") else 1)

def _reads_closings(ctx):
    return not ledger(ctx).blind and (tables.get("host", ctx.host) or {}).get("closing_text", True)

def is_live(ctx, entry):
    if entry["state"] == "granted":
        return _grant_holds(ctx, entry)
    if entry["state"] == "barred" or entry["shown"] or entry.get("offered"):
        return True
    return ctx.now - entry["since"] <= ctx.settings.gate.pending_minutes * _MINUTE

def is_blank(ctx):
    return not (ledger(ctx).entries or ledger(ctx).refused)

def entries(ctx, state):
    return [entry for entry in ledger(ctx).entries if entry["state"] == state and is_live(ctx, entry)]

def open_requests(ctx):
    return entries(ctx, "pending")

def bars(ctx):
    return entries(ctx, "barred")

def barring(ctx, actions):
    """The barred entry that shares one of the actions, or None."""
    for entry in bars(ctx):
        if any([action in actions for action in entry["actions"]]):
            return entry
    return None

def awaits_ruling(ctx):
    """Whether a yes or a no has anything to act on."""
    return bool(open_requests(ctx) or entries(ctx, "granted"))

def before_the_person(ctx, is_outright):
    """The requests that a yes can mean. Those that only the guard has offered need an outright one."""
    pending = open_requests(ctx)
    if not _reads_closings(ctx):
        return pending if len(pending) == 1 else []
    shown = [entry for entry in pending if entry["shown"]]
    return shown or [entry for entry in pending if is_outright and entry.get("offered")]

def answerable(ctx):
    """The entries that a reply may be about: a repeated yes is about a grant."""
    return before_the_person(ctx, is_outright = True) or entries(ctx, "granted")

def was_refused(ctx, actions):
    """Whether one of the actions was refused as a direct command in this task, and never granted."""
    return any([action in ledger(ctx).refused for action in actions])

def record(ctx, action, entry, **details):
    """Audits a step in an entry's life, linked to the step before it."""
    entry["seq"] = ctx.audit(
        action,
        evidence = entry["command"],
        ref = entry["seq"] or None,
        request = entry["id"],
        signature = entry["signature"] or None,
        loss = entry.get("loss") or None,
        **(details | {"class": entry["category"] or None})
    )

def add(ctx, entry):
    ledger(ctx).entries.append(entry)

def remove(ctx, gone):
    """Drops the given entries, and any that have expired."""
    book = ledger(ctx)
    book.entries = [entry for entry in book.entries if entry not in gone and is_live(ctx, entry)]

def clear_ledger(ctx):
    ledger.reset(ctx)

def note_refused(ctx, actions):
    ledger(ctx).refused = list(set(ledger(ctx).refused + actions))

def forget_refused(ctx):
    ledger(ctx).refused = []

def mark_granted(ctx, entry, outlives_prompt):
    book = ledger(ctx)
    book.refused = [action for action in book.refused if action not in entry["actions"]]
    entry.update(state = "granted", since = ctx.now, clock_steps = ctx.clock_steps, outlives_prompt = outlives_prompt)
    waits = outlives_prompt and (entry["shown"] or entry.get("waits", False)) and not ctx.settings.strict
    entry.update(shown = False, offered = False, waits = waits)

def mark_barred(entry):
    entry.update(state = "barred", shown = False, offered = False)

def mark_script_written(entry, digest):
    """digest is None if the script could not be read."""
    entry["script"].update(being_written = False, digest = digest or entry["script"]["digest"])

def offer(ctx, requests):
    """The guard has told the person that `y` grants these. That holds until they next speak."""
    keys = [request["key"] for request in requests]
    for entry in open_requests(ctx):
        entry["offered"] = entry["key"] in keys

def note_closing(ctx, has_text):
    ledger(ctx).blind = not has_text

def mark_shown(ctx, entry, shown, offered):
    """A request's time starts when it leaves the person's sight."""
    if entry["shown"] or entry.get("offered"):
        entry["since"] = ctx.now
    entry.update(shown = shown, offered = offered)

def end_first_chances(ctx):
    for entry in open_requests(ctx):
        entry["unshown"] = False

def note_waking_prompt(ctx):
    """A grant from the terminal outlives one prompt only. If it has waited for that, its time starts now."""
    for entry in entries(ctx, "granted"):
        entry.update(outlives_prompt = False, waits = False, since = ctx.now if entry.get("waits") else entry["since"])

def put_out_of_sight(ctx):
    """The person has moved on, and the open requests belong to an earlier task."""
    for entry in open_requests(ctx):
        mark_shown(ctx, entry, shown = False, offered = False)
        entry.update(unshown = False, this_task = False)

def note_waker(ctx, is_human):
    if _turn(ctx).woken == is_human:
        _turn(ctx).woken = not is_human

def was_woken(ctx):
    return _turn(ctx).woken
