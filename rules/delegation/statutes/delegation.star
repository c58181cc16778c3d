"""Subagents draw on their own pool, and are no way around a refusal."""

load("//delegation/delegation.star", "exhausted")

_bars = lazy("//base/ledger.star", "bars")
_open_requests = lazy("//base/ledger.star", "open_requests")

def _check(ctx, call):
    if call.delegates and exhausted(ctx):
        return deny("delegate-exhausted", target = call.tool)
    if call.guard_tool or (tables.get("host", ctx.host) or {}).get("hooks_in_subagents", True):
        return None

    # No hook will see what this subagent does.
    brief = text.one_line(call.task)
    for refused in list(_open_requests(ctx)) + list(_bars(ctx)):
        if _names(brief, refused):
            return deny("delegate-refused-action", target = text.cut(refused["command"], 80), rank = "approval")
    return None

def _names(brief, refused):
    """By the whole command, or by the two words that make it risky, as in "git push"."""
    words = " ".join(refused["signature"].split("-")[:2])
    return refused["command"] in brief or " " in words and words in refused["command"] and words in brief

statute("delegation", needs_session = True, check = {"pre_tool:delegates|task": _check})
