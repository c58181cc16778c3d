"""Bookkeeping: which files the agent has seen, and in what state."""

load("//base/task.star", "owe_read")
load(
    "//casefile/evidence.star",
    "allow_re_read",
    "forget_context",
    "note_write",
    "remember",
)

_note_search = lazy("//casefile/writing.star", "note_search")
_note_unnamed_read = lazy("//casefile/writing.star", "note_unnamed_read")

def _start(ctx, start):
    if start.source in ("compact", "clear"):
        forget_context(ctx)

def _turned(ctx, _):
    """Whoever has spoken may have asked for another look."""
    if not ctx.settings.strict:
        forget_context(ctx)

def _attached(ctx, prompt):
    """A file that the person names with @ enters the context with no call."""
    if "@" not in prompt.text or ctx.settings.strict:
        return
    mentions = re.find_all(r'''(?:^|[^\w@])@(?:"([^"\n]+)"|([^\s#"'`，。；：、！？（）]+))''', prompt.text)
    for _, quoted, bare in mentions[:ctx.settings.evidence.files_per_call]:
        path = files.resolve(quoted or re.sub(r"[.,;:!?)\]]+$|:\d+(?:-\d+)?$", "", bare))
        if files.stat(path):
            remember(ctx, path)

def _only_lists(ctx, command):
    """Whether it searches several files and shows no line of any."""
    is_a_search = len(command.reads) > 1 and command.name in ctx.settings.evidence.searchers
    return is_a_search and command.options.has("-l -c -q --files-with-matches --files-without-match --count --quiet")

def _read(ctx, call):
    unshown = [read for command in call.commands if _only_lists(ctx, command) for read in command.reads]
    shown = [read for command in call.commands if not _only_lists(ctx, command) for read in command.reads]
    is_alone = len(call.commands) < 2

    # A host may refuse an edit until its own tool has read the file, and no hook hears of that.
    shows_whole = is_alone and (ctx.settings.strict or not call.shell)
    for read in call.reads[:ctx.settings.evidence.files_per_call]:
        if read in unshown and read not in shown:
            continue

        # A failed read shows nothing, except that a file is missing.
        if call.failed and is_alone and files.stat(read.path):
            continue
        remember(ctx, read.path, whole = read.whole and shows_whole, shown = read.whole)

def _is_handed_files(command):
    """Whether a reader gets its files from a program such as find or xargs."""
    return "reads" in command.spec and command.parent and not command.reads and not command.remote

def _searched(ctx, call):
    if ctx.settings.strict or call.delegated:
        return
    if any([_is_handed_files(command) for command in call.commands]):
        _note_unnamed_read(ctx)
    searchers = ctx.settings.evidence.searchers
    searches = call.searches or any([c.name in searchers or c.subcommand in searchers for c in call.commands])
    if searches and call.result:
        _note_search(ctx, call)

def _wrote(ctx, call):
    for write in call.writes[:ctx.settings.evidence.files_per_call]:
        if call.failed:
            allow_re_read(ctx, write.path)  # The edit did not fit what the agent remembers.
        elif write.how in ("overwrite", "edit", "append"):
            note_write(ctx, write.path)
            remember(ctx, write.path)

def _refused(ctx, call, decision):
    """Whoever is refused a change may look again, and is not stalling by doing so."""
    if call.mutates and decision.action == "deny" and decision.winner.kind != "approval":
        owe_read(ctx)
        for write in call.writes[:ctx.settings.evidence.files_per_call]:
            allow_re_read(ctx, write.path)

statute(
    "evidence",
    core = True,
    update = {
        "session_start": _start,
        "prompt": _turned,
        "stop": _turned,
        "prompt:human": _attached,
        "post_tool:reads": _read,
        "post_tool:searches|investigates|runs": _searched,
        "post_tool:writes": _wrote,
    },
    commit = {"pre_tool:winner": _refused},
)
