"""Tells a person's prompt from a stop hook's reason, by what the host's codec found in the host's files."""

# A process that announces its start either records each typed line or takes only one prompt. An editor's does neither.
_process = section("approval.process", {"just_started": False, "announced": False})

def note_start(ctx):
    _process(ctx).just_started, _process(ctx).announced = True, True

def note_source(ctx, source):
    process = _process(ctx)
    if not source:  # the first prompt of a process
        process.announced = process.just_started
    process.just_started = False

def is_stop_reason(ctx, source):
    return source == "untyped" and _process(ctx).announced
