"""A commit that would take in changes which were the person's is refused once, unless they asked for that."""

_sweep_finding = lazy("//orders/breach/sweep.star", "sweep_finding")

def _judge(ctx, call):
    return _sweep_finding(ctx, call) if "commit" in call.command else None

statute("sweep", needs_session = True, check = {"pre_tool:mutates": _judge})
