"""Finds what makes a host drop a whole JSON settings file."""

_FITS = {
    "null": lambda value: value == None,
    "number": lambda value: type(value) in ("int", "float"),
    "count": lambda value: type(value) == "int" and value > 0,
    "filled_list": lambda value: type(value) == "list" and len(value) > 0,
}

def _members(value, key):
    if type(value) == "dict":
        return [(name, value[name]) for name in (value if key == "*" else key.split("|")) if name in value]
    return enumerate(value) if type(value) == "list" and key == "*" else []

def found_at(document, place):
    """The (path, value) pairs at a dotted place, in which * is every member and a|b is either key."""
    found = [("", document)]
    for key in place.split("."):
        found = [("%s.%s" % (path, name), inner) for path, value in found for name, inner in _members(value, key)]
    return [(path[1:], value) for path, value in found]

def _fits(value, wanted):
    if wanted.startswith("'"):
        return value == wanted.strip("'")
    return _FITS[wanted](value) if wanted in _FITS else type(value) == wanted

def _in_words(ctx, wanted):
    kinds = [kind for kind in wanted.split("|") if kind != "null"]
    words = [kind.replace("'", '"') if kind.startswith("'") else ctx.say("json-" + kind) for kind in kinds]
    return ctx.say("json-or").join(words)

def _mistyped(ctx, document, place, wanted):
    wrong = [path for path, value in found_at(document, place) if not any([_fits(value, w) for w in wanted.split("|")])]
    return [ctx.say("host-file-value", place = path, wanted = _in_words(ctx, wanted)) for path in wrong]

def _lacking(ctx, document, place):
    holder, _, keys = place.rpartition(".")
    holders = [(path, value) for path, value in found_at(document, holder) if type(value) == "dict"]
    lacking = [path for path, value in holders if not _members(value, keys)]
    return [ctx.say("host-file-lacks", place = path, key = keys) for path in lacking]

def _unknown(ctx, document, place, *known):
    holders = [(path, value) for path, value in found_at(document, place) if type(value) == "dict"]
    unknown = [(path, key) for path, value in holders for key in value if key not in known]
    return [ctx.say("host-file-key", place = path, key = key) for path, key in unknown]

def flaws(ctx, path, document):
    """A phrase for each thing in a decoded settings file that its host cannot accept."""
    protection, path, found = ctx.settings.protection, path.lower(), []
    for entry in protection.strict_keys if files.match(protection.strict_settings, path) else []:
        found += _unknown(ctx, document, *entry.split(" "))
    for entry in protection.typed_values if files.match(protection.typed_settings, path) else []:
        found += _mistyped(ctx, document, *entry.split(" "))
    for row in tables.all("host_file"):
        if files.match(row["files"], path):
            for wanted, places in row["values"].items():
                found += [flaw for place in places.split() for flaw in _mistyped(ctx, document, place, wanted)]
            found += [flaw for place in row.get("required", "").split() for flaw in _lacking(ctx, document, place)]
    return found
