"""What a closing shows the person: only that can a yes grant."""

load("//approval/fields.star", "appeals_in", "forms_in", "mentions")
load("//approval/ledger.star", "denials", "ledger", "open_requests", "record")
load("//approval/requests.star", "file_request", "names", "plain")

_declaration = lazy("//core/markers.star", "declaration")
_fused = lazy("//discipline/ladder.star", "fused")
_file_appeal = lazy("//approval/appeals.star", "file_appeal")
_request_ahead = lazy("//approval/ahead.star", "request_ahead")

def _appealed(ctx, closing):
    """The refusals, the appeals already filed and the calls not yet tried that the closing appeals for."""
    candidates = denials(ctx).recent + [entry for entry in open_requests(ctx) if entry["appeal"]]
    labelled = appeals_in(ctx, closing.text)
    if not labelled:
        return _mentioned(plain(closing.text), candidates)
    named = {entry["command"]: entry for entry in candidates if any([_shows(form, entry) for form in labelled])}
    if named or any([entry["unshown"] for entry in open_requests(ctx)]):
        return named.values()  # Just after a refusal, another command is more likely a slip.
    return [request for request in [_request_ahead(ctx, "", form.command) for form in labelled] if request]

def _mentioned(flat, candidates):
    named = {entry["command"]: entry for entry in candidates if mentions(flat, plain(entry["command"]))}
    if not named:  # A file tool's call is named well enough by its file.
        named = {entry["file"]: entry for entry in candidates if entry.get("file") and mentions(flat, entry["file"])}
    return [entry for command, entry in named.items() if not any([command != other and command in other for other in named])]

def _shows(form, entry):
    return any([names(entry, command) for command in form.readings])

def _strays(ctx, forms):
    """The forms that show no open request."""
    return [form for form in forms if not any([_shows(form, entry) for entry in open_requests(ctx)])]

def _owed(ctx):
    """The requests that this closing is the first chance to show."""
    return [entry for entry in open_requests(ctx) if entry["unshown"] and (entry["appeal"] or not entry["redline"])]

def _file_unsent(ctx, forms):
    """A careful agent asks before it tries. That spares a denial, and the person sees the same form."""
    for form in _strays(ctx, forms):
        request = _request_ahead(ctx, "", form.command)
        if request and not request["redline"]:
            record(ctx, "high-risk-request", file_request(ctx, request))

def read_closing(ctx, closing):
    """Marks what the closing shows, and returns a send-back if it should have shown more."""
    ledger(ctx).blind = not closing.has_text
    if not closing.has_text:
        return None
    forms = forms_in(ctx, closing.text) if closing.requests_approval else []
    if all([any([_shows(form, entry) for form in forms]) for entry in _owed(ctx)]):
        _file_unsent(ctx, forms)
    appealed = _appealed(ctx, closing) if closing.appeals else []
    appealed = [entry["key"] for entry in [_file_appeal(ctx, entry, "") for entry in appealed] if entry]

    pending, owed = open_requests(ctx), _owed(ctx)
    for entry in pending:
        if entry["shown"]:
            entry["since"] = ctx.now
        entry["shown"] = entry["key"] in appealed or any([_shows(form, entry) for form in forms])
        entry["unshown"] = False

    if closing.appeals and not appealed and denials(ctx).recent and _declaration(closing.text, ctx.settings.form.appeal) != None:
        return deny("name-the-appeal", command = denials(ctx).recent[-1]["command"], rank = "unshown-request", action = "reject-no-form")
    missing = [entry for entry in owed if not entry["shown"]]
    if missing and not _fused(ctx) and (_strays(ctx, forms) or not any([entry["shown"] for entry in pending])):
        entry = missing[-1]
        key = "name-the-appeal" if entry["appeal"] else "form-missing"
        return deny(key, command = entry["command"], evidence = entry["command"], ref = entry["seq"], rank = "unshown-request", action = "reject-no-form")
    return None
