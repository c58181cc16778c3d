"""A call that breaks an order in an instruction file or a generated file's header is refused once in a task."""

load("//orders/written.star", "refresh", "refresh_for", "written_orders")

_findings = lazy("//orders/refusals.star", "written_findings")
_note_insisting = lazy("//orders/receipt.star", "note_insisting")

def _prompted(ctx, _prompt):
    refresh(ctx, [])  # The first call may be one that only looks.

def _judge(ctx, call):
    orders = written_orders(ctx)
    return _findings(ctx, call, orders) if orders else None

def _decided(ctx, _call, decision):
    if decision.passed:
        for finding in decision.findings:
            if finding.statute == "instructions" and finding.kind == "log":
                _note_insisting(ctx, finding)

statute(
    "instructions",
    needs_session = True,
    update = {"prompt": _prompted, "pre_tool:mutates|runs": refresh_for},
    check = {"pre_tool:mutates|runs|state.orders&programs": _judge},
    commit = {"pre_tool:remarked": _decided},
)
