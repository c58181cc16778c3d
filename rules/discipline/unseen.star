"""Whether a change needs an investigation before it."""

load("//base/handoff.star", "is_handoff")
load("//casefile/evidence.star", "is_scratch", "knowledge")
load("//casefile/writing.star", "is_informed")

def workspace_is_empty(ctx):
    names = [path.rpartition("/")[2] for path in files.glob(_literally(ctx.workspace) + "/*")]
    return all([name in ctx.settings.evidence.not_content for name in names])

def _literally(path):
    return re.sub(r"[*?\[\]{}\\]", "\\${0}", path)

def needs_evidence(ctx, call, knows_the_ground):
    """A session that knows the ground needs evidence only to destroy what it has not seen."""
    for change in [command for command in call.commands if command.activity == "mutates"] or [call]:
        if _needs_none(ctx, change):
            continue
        writes = [w for w in change.writes[:ctx.settings.evidence.files_per_call] if not _is_exempt(ctx, call, w)]
        if not knows_the_ground and (writes or not change.writes):
            return True
        if any([_replaces(change, write) and _holds_unseen(ctx, write.path) for write in writes]):
            return True
    return False

def _needs_none(ctx, change):
    is_command = hasattr(change, "program")
    return is_command and "%s %s" % (change.program, change.subcommand) in ctx.settings.evidence.needs_none

def _is_exempt(ctx, call, write):
    if is_handoff(ctx, write) or write.how in ("overwrite", "append") and is_scratch(ctx, write.path):
        return True
    return knowledge(ctx, write.path) == "known" or is_informed(ctx, call, write)

def _replaces(change, write):
    """A move lists each source and then its destination, and only the second loses what it held."""
    if write.how == "move":
        return write in [each for each in change.writes if each.how == "move"][1::2]
    return write.how not in ("append", "meta")

def _holds_unseen(ctx, pattern):
    if not shell.known(pattern):
        return True
    paths = files.glob(pattern) if "*" in pattern or "?" in pattern else [pattern]
    return any([knowledge(ctx, path) in ("unread", "changed") for path in paths[:ctx.settings.evidence.files_per_call]])
