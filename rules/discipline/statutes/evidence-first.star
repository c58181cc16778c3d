"""Trigger 1: look before you change anything."""

load("//casefile/evidence.star", "is_scratch", "knowledge")
load("//core/task.star", "task")
load("//discipline/handoff.star", "is_handoff")

def _check(ctx, call):
    if task(ctx).investigated:
        return None
    changes = [command for command in call.commands if command.activity == "mutates"] or [call]
    if not all([_needs_no_evidence(ctx, change) for change in changes]):
        return violation("no-investigation", target = call.target, rank = "uninvestigated", unless_granted = True)

def _needs_no_evidence(ctx, change):
    if hasattr(change, "program") and "%s %s" % (change.program, change.subcommand) in ctx.settings.evidence.needs_none:
        return True
    return change.writes and all([_is_harmless(ctx, write) for write in change.writes])

def _is_harmless(ctx, write):
    if is_handoff(ctx, write) or write.how in ("overwrite", "append") and is_scratch(ctx, write.path):
        return True
    return knowledge(ctx, write.path) == "known"

statute("evidence-first", needs_session = True, check = {"pre_tool:mutates": _check})
