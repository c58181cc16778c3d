"""Closes a call's step. It comes first, so that the other statutes run while the files are looked at."""

_end_step = lazy("//undo/steps.star", "end_step")

def _after(ctx, call):
    if ctx.mode_of("checkpoints") != "off":
        _end_step(ctx, call)

statute("step-ends", core = True, gate = True, update = {"post_tool:mutates|runs|delegates": _after})
