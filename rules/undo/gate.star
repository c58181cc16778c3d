"""The gate looks before it asks: at whose files they are, and at how much would go."""

_basis_for = lazy("//undo/harmless.star", "basis_for")
_loss_of = lazy("//undo/loss.star", "loss_of")

def _concerns_files(call, risk):
    return call.shell and risk.category in ("delete", "history")

def _excuse(ctx, call, risk):
    """An imagined session has seen nothing, so there the gate asks."""
    return _basis_for(ctx, call, risk) if _concerns_files(call, risk) and not ctx.scratch else ""

def _loss(ctx, call, risk):
    return _loss_of(ctx, call, risk) if _concerns_files(call, risk) else ""

extension("excuse", "nothing-lost", _excuse)
extension("loss", "files", _loss)
