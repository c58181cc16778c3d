"""An appeal is a request whose grant lifts every refusal of one call, a red line's too."""

load("//approval/requests.star", "file_request")
load("//base/ledger.star", "bars", "open_requests", "record")

def turned_down(ctx, request):
    """The bar with which the person has already turned down an appeal for this, or None."""
    for bar in bars(ctx):
        if bar["appeal"] and (bar["key"] == request["key"] or set(bar["actions"]) & set(request["actions"])):
            return bar
    return None

def was_heard(ctx, request):
    return turned_down(ctx, request) != None

def file_appeal(ctx, request, reason):
    """Returns the ledger's entry, or None if the appeal cannot be heard."""
    if was_heard(ctx, request):
        return None
    for entry in open_requests(ctx):
        if entry["key"] == request["key"] and entry["appeal"]:
            return entry
    entry = file_request(ctx, request | {"appeal": True, "since": ctx.now, "state": "pending"})
    record(ctx, "appeal-filed", entry, reason = reason or None)
    return entry
