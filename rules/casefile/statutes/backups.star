"""A copy of each file is kept before it is changed."""

load("//base/notices.star", "report")
load("//casefile/backup.star", "are_sealed", "why_not_copied")

def _commit(ctx, call, decision):
    if decision.action == "deny":
        return
    paths, settings = [], ctx.settings.backups
    most = min(settings.per_call, max(1, settings.keep // 2))
    for path in list(set([write.path for write in call.writes if write.how != "meta"]))[:settings.keep]:
        if len(paths) == most:
            break  # The task's checkpoint has the rest.
        obstacle = why_not_copied(ctx, path)
        if obstacle == "secret":
            ctx.audit("backup-skip-secret", evidence = files.relative(path))
        elif not obstacle:
            paths.append(path)
    if paths:
        report(ctx, files.backup(paths, settings.keep, sealed = are_sealed(ctx)))

statute("backups", commit = {"pre_tool:writes": _commit})
