"""Finds what would switch the guard off in a host's JSON settings, without touching its entry."""

def _values_at(document, place):
    """The values at a dotted place, in which * is every member."""
    values = [document]
    for key in place.split("."):
        if key == "*":
            containers = [value for value in values if type(value) in ("dict", "list")]
            members = [value.values() if type(value) == "dict" else value for value in containers]
            values = [member for group in members for member in group]
        else:
            values = [value[key] for value in values if type(value) == "dict" and key in value]
    return values

def _unknown_keys(document, known_keys):
    unknown = []
    for row in known_keys:
        holders = [value for value in _values_at(document, row[0]) if type(value) == "dict"]
        unknown += [row[0] + "." + key for holder in holders for key in holder if key not in row[1:]]
    return unknown

def _mistyped_values(document, types):
    return [(place, value) for place, wanted in types for value in _values_at(document, place) if type(value) != wanted]

def _adds_flaw(find_flaws, rows, before, after):
    schema = [row.split(" ") for row in rows]
    already = find_flaws(before, schema)
    return any([flaw not in already for flaw in find_flaws(after, schema)])

def switches_off(ctx, path, before, after, names_guard):
    """Whether the change from one decoded file to the other turns a switch off, or voids the file."""
    protection = ctx.settings.protection
    for switch in protection.host_switches:
        was, now = _values_at(before, switch), _values_at(after, switch)
        if now == [False] and was != [False]:
            return True
        if names_guard and was == [True] and now != [True]:
            return True
    if names_guard and files.match(protection.typed_settings, path.lower()):
        return _adds_flaw(_mistyped_values, protection.typed_values, before, after)
    if names_guard and files.match(protection.strict_settings, path.lower()):
        return _adds_flaw(_unknown_keys, protection.strict_keys, before, after)
    return False
