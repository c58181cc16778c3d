"""Whether a change needs an investigation before it."""

load("//base/handoff.star", "is_handoff")
load("//base/task.star", "session_has_investigated")
load("//casefile/evidence.star", "is_scratch", "knowledge", "unread")
load("//casefile/writing.star", "is_informed")

_is_folder = lazy("//shell/paths.star", "is_folder")
_risks_in = lazy("//gate/risks.star", "risks_in")

def workspace_is_empty(ctx):
    names = [path.rpartition("/")[2] for path in files.glob(_literally(ctx.workspace) + "/*")]
    return all([name in ctx.settings.evidence.not_content for name in names])

def _literally(path):
    return re.sub(r"[*?\[\]{}\\]", "\\${0}", path)

def needs_evidence(ctx, call):
    """Unless strict, a call needs evidence only to destroy what the agent has not seen."""
    is_first = not session_has_investigated(ctx)
    for change in [command for command in call.commands if command.activity == "mutates"] or [call]:
        if _needs_none(ctx, change):
            continue
        writes = [w for w in change.writes[:ctx.settings.evidence.files_per_call] if not _is_exempt(ctx, call, w)]
        if ctx.settings.strict and (writes or not change.writes):
            return True
        if any([_replaces(write) and _holds_unseen(ctx, write.path, is_first) for write in writes]):
            return True
        if is_first and call.shell and not change.writes and _risks_in(ctx, call.commands):
            return True  # It names no file, so only the gate knows what it destroys.
    return False

def _needs_none(ctx, change):
    is_command = hasattr(change, "program")
    return is_command and "%s %s" % (change.program, change.subcommand) in ctx.settings.evidence.needs_none

def _is_exempt(ctx, call, write):
    if is_handoff(ctx, write) or write.how in ("overwrite", "append") and is_scratch(ctx, write.path):
        return True
    return knowledge(ctx, write.path) == "known" or is_informed(ctx, call, write)

def _replaces(write):
    """Of a move, only the destination loses what it held."""
    return write.source or write.how not in ("append", "meta", "move")

def _holds_unseen(ctx, pattern, is_first):
    if not shell.known(pattern):
        return True
    paths = files.glob(pattern) if "*" in pattern or "?" in pattern else [pattern]
    paths = paths[:ctx.settings.evidence.files_per_call]
    return any([unread(ctx, path) or is_first and _is_folder(path) for path in paths])
