"""Finds what would switch the guard off in a host's JSON settings, without touching its entry."""

load("//protection/host_flaws.star", "flaws", "found_at")

def _values_at(document, place):
    return [value for _, value in found_at(document, place)]

def switches_off(ctx, path, before, after, names_guard):
    """Whether the change from one decoded file to the other turns a switch off, or voids the file."""
    for switch in ctx.settings.protection.host_switches:
        was, now = _values_at(before, switch), _values_at(after, switch)
        if now == [False] and was != [False]:
            return True
        if names_guard and was == [True] and now != [True]:
            return True
    added = set(flaws(ctx, path, after)) if names_guard else None
    return bool(added and added - set(flaws(ctx, path, before)))
