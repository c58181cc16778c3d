"""Do not edit or overwrite a file without knowing what is in it."""

load("//casefile/evidence.star", "is_scratch", "knowledge")
load("//discipline/handoff.star", "is_handoff")

def _check(ctx, call):
    made = set()  # by an earlier part of this call
    for write in call.writes[:ctx.settings.evidence.files_per_call]:
        if write.how in ("overwrite", "edit") and write.path not in made and not is_scratch(ctx, write.path):
            state, target = knowledge(ctx, write.path), files.relative(write.path)
            if state == "changed":
                return deny("stale-write", target = target, rank = "stale", unless_granted = True)
            if state == "unread" and is_handoff(ctx, write):
                return deny("blind-write", target = target, unless_granted = True)
            if state == "unread":
                return violation("blind-write", target = target, rank = "unread", unless_granted = True)
        if write.how in ("delete", "move"):
            made.add(write.path)
    return None

statute("blind-write", needs_session = True, check = {"pre_tool:writes": _check})
