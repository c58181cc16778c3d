"""Bookkeeping: which files the agent has seen, and in what state."""

load("//casefile/evidence.star", "ANY_FOLDER", "allow_re_read", "known", "memory", "remember")
load("//core/task.star", "task")

def _start(ctx, start):
    if start.source in ("compact", "clear"):
        memory(ctx).context += 1

def _read(ctx, call):
    hidden = call.shell and (tables.get("host", ctx.host) or {}).get("hides_workdir")
    for read in call.reads[:ctx.settings.evidence.files_per_call]:
        # A failed read shows nothing, except that a file is missing.
        if call.failed and len(call.commands) < 2 and files.stat(read.path):
            continue
        remember(ctx, read.path, whole = read.whole and len(call.commands) < 2)
        if hidden and read.path not in call.command:
            known(ctx).put(ANY_FOLDER + _as_typed(read.path, call.cwd), files.clock())

def _as_typed(path, cwd):
    """The end of a relative path, which is all that is certain when its folder is not."""
    parts = path.split("/")
    shared = [mine == theirs for mine, theirs in zip(parts[:-1], cwd.split("/"))] + [False]
    return "/".join(parts[shared.index(False):])

def _wrote(ctx, call):
    for write in call.writes[:ctx.settings.evidence.files_per_call]:
        if call.failed:
            allow_re_read(ctx, write.path)  # The edit did not fit what the agent remembers.
        elif write.how in ("overwrite", "edit", "append"):
            remember(ctx, write.path)

def _refused(ctx, call, decision):
    """Whoever is refused a change may look again, and is not stalling by doing so."""
    if call.mutates and decision.action == "deny" and decision.winner.kind != "approval":
        task(ctx).owed_reads += 1
        for write in call.writes[:ctx.settings.evidence.files_per_call]:
            allow_re_read(ctx, write.path)

statute(
    "evidence",
    core = True,
    update = {"session_start": _start, "post_tool:reads": _read, "post_tool:writes": _wrote},
    commit = {"pre_tool:winner": _refused},
)
