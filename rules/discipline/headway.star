"""Whether a long task still gets anywhere. It is watched only once it nears the cap."""

load("//discipline/failures.star", "failure_of", "has_failed")

_headway = section("discipline.headway", {
    "seen": "",  # a short hash of each file changed, change made and result had
    "idle": 0,  # calls in a row that brought none that was new
    "is_stuck": False,  # the latest run failed as an earlier one did
}, scope = "agent")

_HASH_LENGTH, _HASHES_KEPT, _WRITES_LOOKED_AT = 8, 600, 20

def forget_headway(ctx):
    _headway.reset(ctx)

def idle_calls(ctx):
    return _headway(ctx).idle

def watch_headway(ctx, call):
    state = _headway(ctx)
    state.idle = 0 if _advances(ctx, state, call) else state.idle + 1

def _is_new(state, *what):
    key = text.hash(*what)[:_HASH_LENGTH] + " "
    is_new = key not in state.seen
    if is_new:
        state.seen = state.seen[-_HASHES_KEPT * len(key):] + key
    return is_new

def _advances(ctx, state, call):
    what = call.command or json.encode(call.args)
    if call.mutates and not call.failed:
        # One more try at the same files is no headway while the same failure keeps coming back.
        new_files = [_is_new(state, write.path) for write in call.writes[:_WRITES_LOOKED_AT]]
        is_new = _is_new(state, what, failure_of(call))
        return any(new_files) or is_new and not state.is_stuck
    if call.failed or call.runs and has_failed(ctx, call):
        is_new = _is_new(state, failure_of(call))
        state.is_stuck = not is_new if call.runs else state.is_stuck
        return is_new
    if call.runs:
        state.is_stuck = False
    reads_a_file = call.kind == "read" or any([read.whole for read in call.reads])
    found_nothing = call.investigates and not reads_a_file and not call.result.strip()
    return not found_nothing and _is_new(state, what, failure_of(call))
