"""Which calls a closing appeals for."""

load("//approval/ahead.star", "appeal_ahead")
load("//approval/appeals.star", "file_appeal", "turned_down")
load("//approval/denials.star", "recent_denials")
load("//approval/fields.star", "appeals_in", "mentions")
load("//approval/refusal.star", "approve_command")
load("//approval/requests.star", "names", "plain")
load("//base/ledger.star", "barring", "bars", "open_requests", "remove")

def _mentioned(flat, candidates):
    named = {entry["command"]: entry for entry in candidates if mentions(flat, plain(entry["command"]))}
    if not named:  # A file tool's call is named well enough by its file.
        named = {entry["file"]: entry for entry in candidates if entry.get("file") and mentions(flat, entry["file"])}
    longest = [name for name in named if not any([name != other and name in other for other in named])]
    return [named[name] for name in longest]

def _same_action(request, entry):
    return set(request["actions"]) & set(entry["actions"])

def _not_yet_tried(ctx, labelled):
    """Just after a refusal, a command that does something else is more likely a slip, unless it is barred."""
    requests = [request for request in [appeal_ahead(ctx, "", form.command) for form in labelled] if request]
    just_refused = [entry for entry in open_requests(ctx) if entry["unshown"]]
    if not just_refused:
        return requests
    respelt = [request for request in requests if any([_same_action(request, entry) for entry in just_refused])]
    remove(ctx, [entry for entry in just_refused if any([_same_action(request, entry) for request in respelt])])
    return [request for request in requests if request in respelt or barring(ctx, request["actions"])]

def _appealed(ctx, closing):
    """The refusals, the appeals already filed and the calls not yet tried that the closing names."""
    candidates = bars(ctx) + recent_denials(ctx) + [entry for entry in open_requests(ctx) if entry["appeal"]]
    labelled = appeals_in(ctx, closing.text)
    if not labelled:
        return _mentioned(plain(closing.text), candidates)
    readings = [command for form in labelled for command in form.readings]
    named = {entry["command"]: entry for entry in candidates if any([names(entry, command) for command in readings])}
    return named.values() or _not_yet_tried(ctx, labelled)

def file_appeals(ctx, closing):
    """Files what the closing appeals for. Returns the keys of those filed, and whether it named any call at all."""
    requests, keys = _appealed(ctx, closing), []
    for request in requests:
        bar = turned_down(ctx, request)
        if bar:
            ctx.tell(ctx.say("appeal-heard-human", command = bar["command"], terminal = approve_command(ctx, bar)))
        else:
            keys.append(file_appeal(ctx, request, "")["key"])
    return keys, bool(requests)

def appealable(ctx):
    """The latest refusal that an appeal could still be heard for, or None."""
    latest = recent_denials(ctx)[-1:]
    return latest[0] if latest and not turned_down(ctx, latest[0]) else None
