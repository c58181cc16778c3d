"""Which files may be copied into .ai/backup."""

load("//undo/policy.star", "policy")
load("//undo/task.star", "session_tasks")

def why_not_copied(ctx, path):
    """One of "missing", "elsewhere", "secret", "ignored" and "large", or "" for a file that may be."""
    settings, found = ctx.settings.backups, files.stat(path)
    if not found or not found.is_file:
        return "missing"
    name = files.relative(path).lower()
    if found.is_link or not files.within(path, ctx.workspace) or files.match(settings.skip, name):
        return "elsewhere"
    if any([files.match("**/" + glob, name) for glob in settings.secret_names]):
        return "secret"
    if checkpoint.is_ignored(path):
        return "ignored"  # A copy could be shipped where the file itself is kept out.
    if found.size > settings.max_bytes:
        return "large"

    # The gate may have asked the same, and then the file is not searched again.
    unsavable = checkpoint.unsavable(policy(ctx), session_tasks(ctx), [path]) or []
    return "" if not unsavable else "secret" if unsavable[0].why == "secret" else "large"
