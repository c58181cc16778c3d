"""The calls that were refused since one completed or a person spoke, so that a resent one is known."""

_refused = section("refused", {"calls": []}, scope = "agent")

_KEPT, _HASH_LENGTH = 8, 8

def call_hash(tool, command, args):
    """The same for a call and its resending, whatever description comes with it."""
    return text.hash(tool, command or json.encode(args))[:_HASH_LENGTH]

def note_refusal(ctx, call):
    key, state = call_hash(call.tool, call.command, call.args), _refused(ctx)
    if key not in state.calls:
        state.calls = state.calls[1 - _KEPT:] + [key]

def forget_refusals(ctx):
    _refused.reset(ctx)

def was_just_refused(ctx, tool, command, args):
    calls = _refused(ctx).calls
    return bool(calls) and call_hash(tool, command, args) in calls
