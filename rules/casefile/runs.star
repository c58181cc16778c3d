"""When the session's own commands ran: a file that changed meanwhile was changed by a formatter or a build."""

_OPEN_KEPT, _SPANS_KEPT = 8, 64

# Times are on the file system's clock. Both are stores, so that a call pays
# nothing for the spans before it.
_started = store("runs-started", limit = _OPEN_KEPT)
_spans = store("runs", limit = _SPANS_KEPT)

def _key(ctx, call):
    return text.hash(ctx.agent, call.tool, call.command or "")

def start_run(ctx, call):
    _started(ctx).put(_key(ctx, call), files.clock())

def end_run(ctx, call):
    start = _started(ctx).get(_key(ctx, call))
    if start:
        _started(ctx).delete(_key(ctx, call))
        _spans(ctx).put(str(start), files.clock())

def during_own_run(ctx, time):
    return time != None and any([int(start) <= time and time < end for start, end in _spans(ctx).items()])
