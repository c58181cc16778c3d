"""The one ledger of requests, grants and bars, which a session shares with its subagents.

An entry is a dict. Its state is "pending", "granted" or "barred"; a spent or
declined entry is removed. See requests.star for the other keys.
"""

ledger = section("ledger", {
    "entries": [],
    "blind": False,  # the last closing came without its text
    "refused": [],  # actions refused as direct commands in this task, and never granted
})

# The latest refusals of any statute, which an appeal may name.
denials = section("denials", {"recent": []})

_MINUTE = 60 * 1000

def is_live(ctx, entry):
    limits = ctx.settings.gate
    if entry["state"] == "granted":
        return ctx.now - entry["since"] <= limits.grant_minutes * _MINUTE
    return entry["state"] == "barred" or entry["shown"] or ctx.now - entry["since"] <= limits.pending_minutes * _MINUTE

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

def remove(ctx, gone):
    """Drops the given entries, and any that have expired."""
    book = ledger(ctx)
    book.entries = [entry for entry in book.entries if entry not in gone and is_live(ctx, entry)]

def record(ctx, action, entry, **details):
    """Audits a step in an entry's life, linked to the step before it."""
    entry["seq"] = ctx.audit(
        action,
        evidence = entry["command"],
        ref = entry["seq"] or None,
        request = entry["id"],
        signature = entry["signature"] or None,
        **(details | {"class": entry["category"] or None})
    )

def was_refused(ctx, actions):
    """Whether one of the actions was refused as a direct command in this task, and never granted."""
    return any([action in ledger(ctx).refused for action in actions])
