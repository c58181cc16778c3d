"""`focus-guard restore`: lists the backups, or puts one back."""

load("//casefile/backup.star", "are_sealed", "why_not_copied")

def _list(ctx, copies):
    lines, data = [], []
    for copy in copies:
        columns = [copy.id, text.local_time(copy.time), copy.path]
        lines.append("  ".join(columns + ([ctx.say("altered")] if copy.altered else [])))
        data.append({"id": copy.id, "time": text.iso_time(copy.time), "path": copy.path, "altered": copy.altered})
    return {"lines": lines or [ctx.say("no-backups")], "data": data}

def _restore(ctx, args):
    copies = files.backups()
    if not args["name"]:
        return _list(ctx, copies)
    wanted = files.relative(files.resolve(args["name"], ctx.cwd))
    found = [copy for copy in copies if copy.id == args["name"] or copy.path == wanted]
    found = found or [copy for copy in copies if copy.path == args["name"]]  # as the list spells it, from any folder
    if not found:
        fail(ctx.say("no-such-backup", name = args["name"]))
    copy = found[0]
    if copy.altered:
        fail(ctx.say("backup-altered", path = copy.path, id = copy.id))

    # What is there now is copied first, so that restoring loses nothing.
    path = files.resolve(".", ctx.workspace).rstrip("/") + "/" + copy.path
    obstacle = why_not_copied(ctx, path)
    if obstacle not in ("", "missing") and not args["force"]:
        fail(ctx.say("restore-would-lose", path = copy.path))
    problem = None if obstacle else files.backup(path, len(copies) + 1, sealed = are_sealed(ctx))
    problem = problem or files.restore(copy.id)
    if problem:
        fail(problem)
    ctx.audit("backup-restored", evidence = copy.path, backup = copy.id)
    said = ctx.say("restored", path = copy.path, time = text.local_time(copy.time))
    return {"lines": [said], "data": {"id": copy.id, "path": copy.path}}

command("restore", _restore)
