"""An appeal is a request whose grant lifts every refusal of one call, a red line's too."""

load("//approval/ledger.star", "bars", "open_requests", "record")
load("//approval/requests.star", "file_request")

def was_heard(ctx, request):
    """Whether the person has already turned down an appeal for this."""
    return any([bar["appeal"] and (bar["key"] == request["key"] or set(bar["actions"]) & set(request["actions"])) for bar in bars(ctx)])

def file_appeal(ctx, request, reason):
    """Returns the ledger's entry, or None if the appeal cannot be heard."""
    if was_heard(ctx, request):
        return None
    for entry in open_requests(ctx):
        if entry["key"] == request["key"] and entry["appeal"]:
            return entry
    entry = file_request(ctx, request | {"appeal": True, "since": ctx.now})
    record(ctx, "appeal-filed", entry, reason = reason or None)
    return entry
