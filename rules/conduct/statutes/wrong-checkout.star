"""From a linked worktree, changing the main checkout needs a person's yes."""

_checkout_findings = lazy("//conduct/checkouts.star", "checkout_findings")

def _judge(ctx, call):
    marker = files.stat(ctx.workspace + "/.git")
    if marker and (marker.is_file or ctx.cwd != ctx.workspace):
        return _checkout_findings(ctx, call)
    return None

statute("wrong-checkout", check = {"pre_tool:mutates": _judge})
