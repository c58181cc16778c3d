"""The hand-off note, which an agent may always write."""

def is_handoff(ctx, write):
    name = write.path.rpartition("/")[2]
    return name.lower() == ctx.settings.hygiene.handoff.lower() and write.how in ("overwrite", "edit", "append")

def only_writes_handoff(ctx, call):
    if not call.writes or not all([is_handoff(ctx, write) for write in call.writes]):
        return False
    return not any([_does_more(command) for command in call.commands])

def _does_more(command):
    return command.activity == "runs" or command.activity == "mutates" and not command.writes
