"""Whether a change needs an investigation before it."""

load("//casefile/evidence.star", "is_scratch", "knowledge")
load("//casefile/writing.star", "is_informed")
load("//discipline/handoff.star", "is_handoff")

def workspace_is_empty(ctx):
    names = [path.rpartition("/")[2] for path in files.glob(_literally(ctx.workspace) + "/*")]
    return all([name in ctx.settings.evidence.not_content for name in names])

def _literally(path):
    return re.sub(r"[*?\[\]{}\\]", "\\${0}", path)

def needs_evidence(ctx, call, knows_the_ground):
    """A session that knows the ground needs evidence only to destroy what it has not seen."""
    changes = [command for command in call.commands if command.activity == "mutates"] or [call]
    made = set()  # by an earlier part of this call
    for change in changes:
        if hasattr(change, "program") and "%s %s" % (change.program, change.subcommand) in ctx.settings.evidence.needs_none:
            continue
        if not change.writes and not knows_the_ground:
            return True
        for write in change.writes[:ctx.settings.evidence.files_per_call]:
            if _is_exempt(ctx, call, write) or write.path in made:
                continue
            if not knows_the_ground or _destroys(ctx, write):
                return True
            if not files.stat(write.path):
                made.add(write.path)
    return False

def _is_exempt(ctx, call, write):
    if is_handoff(ctx, write) or write.how in ("overwrite", "append") and is_scratch(ctx, write.path):
        return True
    return knowledge(ctx, write.path) == "known" or is_informed(ctx, call, write)

def _destroys(ctx, write):
    if write.how in ("append", "move", "meta"):
        return False
    if not shell.known(write.path):
        return True
    paths = files.glob(write.path) if "*" in write.path or "?" in write.path else [write.path]
    return any([knowledge(ctx, path) in ("unread", "changed") for path in paths[:ctx.settings.evidence.files_per_call]])
