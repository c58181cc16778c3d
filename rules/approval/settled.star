"""A request that another session here has since carried out, or been refused, no longer waits for the person."""

# For each workspace, when each action was last settled.
_settled = shared("approval.settled")

_MOST_KEPT = 200

def is_among(entry, done):
    """A push is known by its spelling and by its refs, and a delete by each path."""
    common = done & set(entry["actions"])
    return bool(common) and (entry["category"] != "delete" or common == set(entry["actions"]))

def note_settled(ctx, actions):
    earlier = [pair for pair in _settled(ctx).get(ctx.workspace) or [] if pair[0] not in actions]
    _settled(ctx).put(ctx.workspace, (earlier + [[action, ctx.now] for action in actions])[-_MOST_KEPT:])

def still_waiting(ctx, requests):
    """In its own session such a request can still be answered: the person sees it there."""
    settled = _settled(ctx).get(ctx.workspace) or [] if requests else []
    return [r for r in requests if not is_among(r, set([action for action, at in settled if at > r["since"]]))]
