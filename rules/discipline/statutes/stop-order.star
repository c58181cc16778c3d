"""After the person's "stop" the agent may only read, until they speak again."""

load("//base/ladder.star", "FUSE", "set_stop_order", "stop_order")

_while_fused = lazy("//discipline/refusals.star", "while_fused")

def _prompt(ctx, prompt):
    if prompt.ruling == "stop":
        set_stop_order(ctx, ctx.audit("stall-fuse", evidence = prompt.text, level = FUSE, trigger = "stop-order"))
        return note("stop-order")
    if stop_order(ctx):
        ctx.audit("fuse-lifted", evidence = prompt.text, ref = stop_order(ctx))
        set_stop_order(ctx, "")
    return None

def _check(ctx, call):
    return _while_fused(ctx, call, stop_order(ctx)) if stop_order(ctx) and not call.neutral else None

statute("stop-order", update = {"prompt:human": _prompt}, check = {"pre_tool:state.ladder": _check})
