"""Which files hold secrets. The names are settings, under [secrets]."""

_holds_values = lazy("//base/secrets/values.star", "holds_values")

def _fits(names, path):
    return files.match(["**/" + name for name in names], path.lower().lstrip("/"))

def has_secret_name(ctx, path):
    settings = ctx.settings.secrets
    return _fits(settings.names, path) and not _fits(settings.harmless, path)

def is_secret_file(ctx, path):
    """Whether path is an existing file whose values need a yes to be printed. Never tell an agent to read one."""
    found = has_secret_name(ctx, path) and files.stat(path)
    return bool(found) and not found.is_dir and _holds_values(ctx, path)

def is_kept_from_backups(ctx, path):
    """This list is the wider one, because a copy that is not made interrupts nobody."""
    return _fits(ctx.settings.backups.secret_names, files.relative(path))

def secret_name_globs(ctx):
    """Both lists of names, and the exceptions to them, for those who ask of many files at once."""
    settings = ctx.settings.secrets
    return struct(names = list(ctx.settings.backups.secret_names) + list(settings.names), harmless = settings.harmless)
