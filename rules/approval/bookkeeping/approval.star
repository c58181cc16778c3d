"""Keeps the approval ledger: files requests, hears rulings and spends grants."""

load("//base/ledger.star", "is_blank", "note_refused", "note_waker")

_apply_ruling = lazy("//approval/rulings.star", "apply_ruling")
_drop_fulfilled = lazy("//approval/grants.star", "drop_fulfilled")
_give_back = lazy("//approval/grants.star", "give_back")
_hear_orders = lazy("//approval/orders_heard.star", "hear_orders")
_spend_consent = lazy("//approval/consent.star", "spend_consent")
_tell_of_consent = lazy("//approval/consent.star", "tell_of_consent")
_file_request = lazy("//approval/requests.star", "file_request")
_new_request = lazy("//approval/requests.star", "new_request")
_note_use = lazy("//approval/standing.star", "note_use")
_note_written_scripts = lazy("//approval/grants.star", "note_written_scripts")
_objection = lazy("//approval/closing.star", "objection")
_read_closing = lazy("//approval/closing.star", "read_closing")
_remember_denial = lazy("//approval/denials.star", "remember_denial")
_settle_closing = lazy("//approval/closing.star", "settle_closing")
_take_over = lazy("//approval/handover.star", "take_over")
_spend = lazy("//approval/grants.star", "spend")

def _prompt(ctx, prompt):
    if not ctx.agent:
        note_waker(ctx, prompt.human)
    if prompt.human and not ctx.scratch and not prompt.delegated:
        _take_over(ctx)  # first, so that a grant which is taken over outlives this prompt and no other
    if prompt.human:
        _hear_orders(ctx, prompt)
    if is_blank(ctx):
        return None
    return _apply_ruling(ctx, prompt) if prompt.human else None

def _concerns_approval(ctx, closing):
    return ctx.settings.mode != "observe" and (closing.requests_approval or closing.appeals or not is_blank(ctx))

def _record_closing(ctx, closing):
    return _read_closing(ctx, closing) if _concerns_approval(ctx, closing) else None

def _check_closing(ctx, closing):
    return _objection(ctx, closing) if _concerns_approval(ctx, closing) else None

def _closed(ctx, closing, _):
    if _concerns_approval(ctx, closing):
        _settle_closing(ctx, closing)

def _denied(ctx, call, decision):
    """Any refusal but a final one may be appealed."""
    if not any([f.get("final") for f in decision.findings]):
        request = decision.request or _new_request(ctx, call, decision.findings)
        _remember_denial(ctx, request | {"seq": decision.seq})

def _settle(ctx, call, decision):
    if decision.granted:
        _spend(ctx, call, decision)
    elif decision.action == "deny":
        _denied(ctx, call, decision)
    if decision.request:
        _file_request(ctx, decision.request | {"seq": decision.seq})
        note_refused(ctx, decision.request["direct"])
    if decision.passed:
        _passed(ctx, call, decision)
    elif decision.request or decision.action == "ask":
        _tell_of_consent(ctx, call)

def _excused_by(decision, ground):
    return [f for f in decision.findings if str(f.get("basis")).startswith(ground + " ")]

def _passed(ctx, call, decision):
    if _excused_by(decision, "standing"):
        _note_use(ctx, call, _excused_by(decision, "standing"))
    if _excused_by(decision, "consent"):
        _spend_consent(ctx, _excused_by(decision, "consent"))
    if any([f.get("actions") for f in decision.findings]):
        _drop_fulfilled(ctx, decision)

def _written(ctx, call):
    if not is_blank(ctx):
        _note_written_scripts(ctx, call)

statute(
    "approval",
    gate = True,
    core = True,
    update = {
        "prompt": _prompt,
        "stop": _record_closing,
        "post_tool:writes": _written,
        "interrupt": lambda ctx, interrupt: _give_back(ctx, interrupt),
    },
    check = {"stop": _check_closing},
    commit = {"pre_tool:remarked": _settle, "stop": _closed},
)
