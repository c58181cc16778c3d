"""Keeps the approval ledger: files requests, hears rulings and spends grants."""

load("//approval/ledger.star", "denials", "ledger")

_apply_ruling = lazy("//approval/rulings.star", "apply_ruling")
_read_closing = lazy("//approval/closing.star", "read_closing")
_file_request = lazy("//approval/requests.star", "file_request")
_new_request = lazy("//approval/requests.star", "new_request")
_spend = lazy("//approval/grants.star", "spend")
_note_written_scripts = lazy("//approval/grants.star", "note_written_scripts")

def _prompt(ctx, prompt):
    if ledger(ctx).entries or ledger(ctx).refused:
        return _apply_ruling(ctx, prompt)

def _closing(ctx, closing):
    if ctx.settings.mode != "observe" and (ledger(ctx).entries or closing.requests_approval or closing.appeals):
        return _read_closing(ctx, closing)

def _remember_denial(ctx, call, decision):
    """Any refusal but a final one may be appealed."""
    if any([f.get("final") for f in decision.findings]):
        return
    request = (decision.request or _new_request(ctx, call, decision.findings)) | {"seq": decision.seq}
    recent = [entry for entry in denials(ctx).recent if entry["key"] != request["key"]]
    denials(ctx).recent = (recent + [request])[-ctx.settings.gate.max_pending:]

def _settle(ctx, call, decision):
    if decision.granted:
        _spend(ctx, decision)
    elif decision.action == "deny":
        _remember_denial(ctx, call, decision)
    if decision.request:
        _file_request(ctx, decision.request | {"seq": decision.seq})
        ledger(ctx).refused = list(set(ledger(ctx).refused + decision.request["direct"]))

def _written(ctx, call):
    if ledger(ctx).entries:
        _note_written_scripts(ctx, call)

statute(
    "approval",
    after = ["record"],
    gate = True,
    core = True,
    update = {"prompt:human": _prompt, "stop": _closing, "post_tool:writes": _written},
    commit = {"pre_tool:remarked": _settle},
)
