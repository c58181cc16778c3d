"""The markers that an agent writes in its closing text, and which of them excuse it."""

load("//base/markers.star", "uses")
load("//base/task.star", "is_pardoned")

def after_marker(ctx, closing, name):
    """The text that follows a marker of that name, or None."""
    found = uses(closing.text, ctx.settings.markers[name])
    return found[0][1] if found else None

def is_marked(ctx, closing, name):
    return after_marker(ctx, closing, name) != None

def is_excused(ctx, closing):
    """Whether no closing check applies: there is no text, or a pardon, or the agent is waiting for a ruling."""
    if not closing.has_text or is_pardoned(ctx) or closing.requests_approval or closing.appeals:
        return True
    return is_marked(ctx, closing, "credit") or is_marked(ctx, closing, "authorisation_pending")
