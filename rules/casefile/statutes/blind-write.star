"""Do not edit or overwrite a file without knowing what is in it."""

load("//casefile/evidence.star", "is_scratch", "knowledge")

_is_handoff = lazy("//base/handoff.star", "is_handoff")
_is_informed = lazy("//casefile/writing.star", "is_informed")
_is_secret_file = lazy("//base/secrets/names.star", "is_secret_file")
_reading = lazy("//base/remedies.star", "reading")

def _unseen(ctx, call):
    """The writes to files that are "unread" or have "changed", by path, each with which."""
    unseen, gone = {}, set()
    for write in call.writes[:ctx.settings.evidence.files_per_call]:
        if write.how in ("delete", "move"):
            gone.add(write.path)  # A later part of this call makes it anew.
        if write.how not in ("overwrite", "edit") or write.path in gone or is_scratch(ctx, write.path):
            continue
        state = knowledge(ctx, write.path)
        if state in ("unread", "changed") and not _is_informed(ctx, call, write):
            unseen[write.path] = struct(write = write, state = state)
    return unseen

def _check(ctx, call):
    unseen = _unseen(ctx, call)
    if not unseen:
        return None
    secrets = [files.relative(path) for path in unseen if _is_secret_file(ctx, path)]
    if secrets:  # Reading it is no way out.
        return approval("blind-secret", target = ", ".join(secrets), signature = "secret-write", rank = "unread")
    details = dict(target = ", ".join([files.relative(path) for path in unseen]), unless_granted = True)
    unread = [each.write for each in unseen.values() if each.state == "unread"]
    if not unread:
        return deny("stale-write", rank = "stale", **details)
    key = "blind-writes" if len(unseen) > 1 else "blind-write"
    if all([_is_handoff(ctx, write) for write in unread]):
        return deny(key, action = "blind-write", **details)
    remedies = [_reading(path) for path in unseen]
    return violation(key, action = "violation-blind-write", rank = "unread", remedies = remedies, **details)

statute("blind-write", needs_session = True, check = {"pre_tool:writes": _check})
