"""The hand-off note, which an agent may always write."""

def is_handoff(ctx, write):
    name = write.path.rpartition("/")[2]
    return name.lower() == ctx.settings.hygiene.handoff.lower() and write.how in ("overwrite", "edit", "append")

def only_writes_handoff(ctx, call):
    if not call.writes or not all([is_handoff(ctx, write) for write in call.writes]):
        return False
    return all([command.activity != "runs" and (command.activity != "mutates" or command.writes) for command in call.commands])
