"""What a closing shows the person: only that can a yes grant."""

load("//lib/approval/forms.star", "mentions", "requested_commands")
load("//lib/approval/ledger.star", "denials", "ledger", "open_requests", "record")
load("//lib/approval/requests.star", "file_request", "names", "plain")

_fused = lazy("//lib/ladder.star", "fused")
_file_appeal = lazy("//lib/approval/appeals.star", "file_appeal")
_request_ahead = lazy("//lib/approval/ahead.star", "request_ahead")

def _appealed(ctx, closing):
    """The refusals, and the appeals already filed, that the closing names."""
    flat = plain(closing.text)
    candidates = denials(ctx).recent + [entry for entry in open_requests(ctx) if entry["appeal"]]
    named = {entry["command"]: entry for entry in candidates if mentions(flat, plain(entry["command"]))}
    return [entry for command, entry in named.items() if not any([command != other and command in other for other in named])]

def _file_unsent(ctx, commands):
    """A careful agent asks before it tries. That spares a denial, and the person sees the same form."""
    for command in commands:
        request = _request_ahead(ctx, "", command.strip("`").strip())
        if request and not request["redline"]:
            record(ctx, "high-risk-request", file_request(ctx, request))

def read_closing(ctx, closing):
    """Marks what the closing shows, and returns a send-back if it should have shown more."""
    ledger(ctx).blind = not closing.has_text
    if not closing.has_text:
        return None
    commands = requested_commands(ctx, closing.text) if closing.requests_approval else []
    if not open_requests(ctx):
        _file_unsent(ctx, commands)
    appealed = _appealed(ctx, closing) if closing.appeals else []
    appealed = [entry["key"] for entry in [_file_appeal(ctx, entry, "") for entry in appealed] if entry]

    pending = open_requests(ctx)
    owed = [entry for entry in pending if entry["unshown"] and (entry["appeal"] or not entry["redline"])]
    for entry in pending:
        if entry["shown"]:
            entry["since"] = ctx.now
        entry["shown"] = entry["key"] in appealed or any([names(entry, command) for command in commands])
        entry["unshown"] = False

    if closing.appeals and not appealed and denials(ctx).recent:
        return deny("name-the-appeal", command = denials(ctx).recent[-1]["command"], priority = 85, action = "reject-no-form")
    strays = [command for command in commands if not any([names(entry, command) for entry in pending])]
    missing = [entry for entry in owed if not entry["shown"]]
    if missing and not _fused(ctx) and (strays or not any([entry["shown"] for entry in pending])):
        entry = missing[-1]
        key = "name-the-appeal" if entry["appeal"] else "form-missing"
        return deny(key, command = entry["command"], evidence = entry["command"], ref = entry["seq"], priority = 85, action = "reject-no-form")
    return None
