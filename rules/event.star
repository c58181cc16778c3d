"""Turns a host's event into the subject that statutes see. None means that no statute hears of it."""

_call = lazy("//base/call.star", "describe")
_prompt = lazy("//pipeline/prompt.star", "describe")
_closing = lazy("//pipeline/closing.star", "describe_closing")

def describe(ctx, event):
    delegated = event.tag == "delegated"  # by codex_run
    if ctx.event == "pre_tool" or ctx.event == "post_tool":
        return _call(ctx, event, delegated)
    if ctx.event == "prompt":
        return _prompt(ctx, event, delegated)
    if ctx.event == "session_start":
        return struct(source = event.source, delegated = delegated)
    if ctx.event == "interrupt":
        return struct(declined = event.source == "permission_denied", delegated = delegated)
    return _closing(ctx, event, delegated)
