"""A change to one of the protected paths or branches needs a person's yes."""

_findings = lazy("//orders/breach/protected.star", "protected_findings")

def _judge(ctx, call):
    return _findings(ctx, call) if ctx.settings.protected_paths or ctx.settings.protected_branches else None

statute("protected", lite = True, check = {"pre_tool:mutates|runs": _judge})
