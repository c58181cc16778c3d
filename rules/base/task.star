"""What an agent has done in the current task, which starts at a human prompt that is not a ruling."""

load("//base/refused.star", "call_hash")

task = section("task", {
    "calls": 0,  # completed, and not neutral
    "investigated": False,
    "owed_reads": 0,  # investigations that a denial asked for
    "anchored_at": 0,  # the call count at the last closing that cited evidence
    "sent_back_for_anchor": False,
    "awaits_credit": False,
    "pardoned": False,
    "is_audit": False,
    # These two outlive the task.
    "looks": [],  # hashes of the latest investigations, failed ones too
    "ever_investigated": False,
}, scope = "agent")

# The task's calls and results, against which a closing's anchors are verified.
transcript = journal("transcript", limit = 1024 * 1024, hashed = True)

_LOOKS_KEPT, _READS_LOOKED_AT = 6, 20

def is_evidence(call):
    """Whether a completed call taught the agent something. A failing test or search does; a failed read does not."""
    if not call.investigates or not call.failed:
        return call.investigates or call.runs
    return call.shell and all([files.stat(read.path) and not read.whole for read in call.reads[:_READS_LOOKED_AT]])

def begin_task(ctx, is_audit):
    looks, ever_investigated = list(task(ctx).looks), task(ctx).ever_investigated
    task.reset(ctx)
    transcript(ctx).clear()
    state = task(ctx)
    state.is_audit, state.looks, state.ever_investigated = is_audit, looks, ever_investigated

def is_audit(ctx):
    return task(ctx, agent = "").is_audit

def count_call(ctx, call):
    state = task(ctx)
    state.calls += 1
    if is_evidence(call):
        state.investigated, state.ever_investigated = True, True
    if is_evidence(call) or call.investigates:  # A failed look pays too, or it could be repeated for ever.
        state.owed_reads = max(0, state.owed_reads - 1)
        _note_look(state, call_hash(call.tool, call.command, call.args))

def calls_made(ctx):
    return task(ctx).calls

def note_investigation(ctx, agent, look):
    """look tells this investigation from others."""
    state = task(ctx, agent = agent)
    state.investigated, state.ever_investigated = True, True
    _note_look(state, look)

def _note_look(state, look):
    if look not in state.looks:
        state.looks = state.looks[1 - _LOOKS_KEPT:] + [look]

def has_investigated(ctx):
    return task(ctx).investigated

def latest_looks(ctx):
    return list(task(ctx).looks)

def session_has_investigated(ctx):
    return task(ctx).ever_investigated or task(ctx, agent = "").ever_investigated

def owe_read(ctx):
    task(ctx).owed_reads += 1

def owes_read(ctx):
    return task(ctx).owed_reads > 0

def calls_since_anchor(ctx):
    """None once this task has been sent back for an anchor, which happens only once."""
    state = task(ctx)
    return None if state.sent_back_for_anchor else state.calls - state.anchored_at

def note_anchor(ctx):
    task(ctx).anchored_at = task(ctx).calls

def note_missing_anchor(ctx):
    task(ctx).sent_back_for_anchor = True

def awaits_credit(ctx):
    return task(ctx).awaits_credit

def set_awaits_credit(ctx, agent, awaits):
    if task(ctx, agent = agent).awaits_credit != awaits:
        task(ctx, agent = agent).awaits_credit = awaits

def pardon(ctx):
    task(ctx).pardoned = True

def is_pardoned(ctx):
    """By the person, or by an authorisation that this very closing shows to be theirs."""
    return task(ctx).pardoned or any([f.get("pardons") and f.mode == "on" for f in ctx.findings])

def add_to_transcript(ctx, words):
    transcript(ctx).append(words)

def in_transcript(ctx, words):
    return transcript(ctx).contains(words)

def transcript_overflowed(ctx):
    return transcript(ctx).overflowed()
