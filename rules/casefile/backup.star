"""Which files may be copied as backups."""

_holds_secret = lazy("//base/redact.star", "holds_secret")
_is_kept_from_backups = lazy("//base/secrets/names.star", "is_kept_from_backups")

def are_sealed(ctx):
    """Where undo keeps old contents anyway, they serve as the backups too, unless the workspace is to hold those."""
    return ctx.records != ctx.workspace and ctx.mode_of("checkpoints") == "on"

def why_not_copied(ctx, path):
    """One of "missing", "elsewhere", "secret", "ignored" and "large", or "" for a file that may be."""
    settings, found = ctx.settings.backups, files.stat(path)
    if not found or not found.is_file:
        return "missing"
    name = files.relative(path).lower()
    if found.is_link or not files.within(path, ctx.workspace) or files.match(settings.skip, name):
        return "elsewhere"
    if _is_kept_from_backups(ctx, path):
        return "secret"
    if checkpoint.is_ignored(path):
        return "ignored"  # A copy could be shipped where the file itself is kept out.
    if are_sealed(ctx):
        return "large" if found.size > settings.max_bytes else ""
    content = files.read(path, settings.max_bytes)
    if content == None:
        return "large"
    return "secret" if _holds_secret(content) else ""
