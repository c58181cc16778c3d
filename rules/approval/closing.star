"""What a closing shows the person: only that can a yes grant."""

load("//approval/fields.star", "forms_in", "mentions")
load("//approval/requests.star", "file_request", "names", "plain")
load(
    "//base/ledger.star",
    "end_first_chances",
    "mark_shown",
    "note_closing",
    "open_requests",
    "record",
    "remove",
    "was_woken",
)

_appealable = lazy("//approval/appealed.star", "appealable")
_declaration = lazy("//base/markers.star", "declaration")
_file_appeals = lazy("//approval/appealed.star", "file_appeals")
_fused = lazy("//base/ladder.star", "fused")
_refused_file_call = lazy("//approval/ahead.star", "refused_file_call")
_is_planning = lazy("//base/plan.star", "is_planning")
_request_ahead = lazy("//approval/ahead.star", "request_ahead")
_scope_of = lazy("//approval/refusal.star", "scope_of")
_withdrawn = lazy("//approval/withdrawals.star", "withdrawn")

# What the latest closing got wrong, beside leaving a request out.
_slips = section("approval.closing", {"unnamed_appeal": False, "stray_form": False})

def _shows(forms, entry):
    return any([names(entry, command) for form in forms for command in form.readings])

def _strays(ctx, forms):
    """The forms that show no open request."""
    return [form for form in forms if not any([_shows([form], entry) for entry in open_requests(ctx)])]

def _owed(ctx):
    """The requests that this closing is the first chance to show."""
    return [entry for entry in open_requests(ctx) if entry["unshown"] and (entry["appeal"] or not entry["redline"])]

def _drop_withdrawn(ctx, closing, forms):
    left_out = [entry for entry in _owed(ctx) if not _shows(forms, entry)]
    if not left_out or closing.appeals or closing.requests_approval and not forms:
        return
    gone = _withdrawn(ctx, closing.text, left_out)
    for entry in gone:
        record(ctx, "high-risk-withdrawn", entry)
    remove(ctx, gone)

def _file_unsent(ctx, forms):
    """A careful agent asks before it tries. That spares a denial, and the person sees the same form."""
    if not forms or _is_planning(ctx) or not all([_shows(forms, entry) for entry in _owed(ctx)]):
        return
    for form in _strays(ctx, forms):
        request = _request_ahead(ctx, "", form.command) or _refused_file_call(ctx, form.command)
        if request and not request["redline"]:
            record(ctx, "high-risk-request", file_request(ctx, request))

def _keeps_offer(ctx, closing, entry):
    """Whether a `y` still answers the request. It does not after a closing that asks for one to something else.

    A turn that the person did not start leaves them the request that they were shown.
    """
    woken = was_woken(ctx)
    if not entry.get("offered") and not (woken and entry["shown"]):
        return False
    asks = re.test("(?i)" + ctx.settings.form.question, closing.text) or woken and re.test("[?？]", closing.text)
    return not asks or mentions(plain(closing.text), plain(entry["command"]))

def read_closing(ctx, closing):
    """Records what the closing shows, appeals for and gives up."""
    note_closing(ctx, closing.has_text)
    if not closing.has_text:
        return
    forms = forms_in(ctx, closing.text) if closing.requests_approval else []
    _drop_withdrawn(ctx, closing, forms)
    _file_unsent(ctx, forms)
    appealed, names_a_call = _file_appeals(ctx, closing) if closing.appeals else ([], False)
    for entry in open_requests(ctx):
        mark_shown(ctx, entry, entry["key"] in appealed or _shows(forms, entry), _keeps_offer(ctx, closing, entry))

    declares_appeal = closing.appeals and _declaration(closing.text, ctx.settings.form.appeal) != None
    _slips(ctx).unnamed_appeal = declares_appeal and not names_a_call
    _slips(ctx).stray_form = bool(_strays(ctx, forms))

def _send_back(ctx, key, entry, **details):
    details.update(command = entry["command"], scope = _scope_of(ctx, entry))
    return deny(key, rank = "unshown-request", action = "reject-no-form", **details)

def objection(ctx, closing):
    """A send-back if the closing should have shown more, else None."""
    if not closing.has_text:
        return None
    unnamed = _appealable(ctx) if _slips(ctx).unnamed_appeal else None
    if unnamed:
        return _send_back(ctx, "name-the-appeal", unnamed)
    missing = [entry for entry in _owed(ctx) if not entry["shown"]]
    has_chosen = any([entry["shown"] for entry in open_requests(ctx)]) and not _slips(ctx).stray_form
    if not missing or has_chosen or _fused(ctx):
        return None
    entry = missing[-1]
    key = "name-the-appeal" if entry["appeal"] else "form-missing"
    return _send_back(ctx, key, entry, evidence = entry["command"], ref = entry["seq"])

def settle_closing(ctx, closing):
    """Each request is asked for once, whatever came of it."""
    if closing.has_text:
        end_first_chances(ctx)
        _slips.reset(ctx)
