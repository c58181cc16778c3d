"""Which files hold secrets. The names are settings, under [secrets]."""

_holds_values = lazy("//conduct/secrets/values.star", "holds_values")

def _fits(names, path):
    return files.match(["**/" + name for name in names], path.lower().lstrip("/"))

def has_secret_name(ctx, path):
    settings = ctx.settings.secrets
    return _fits(settings.names, path) and not _fits(settings.harmless, path)

def is_secret_file(ctx, path):
    """Whether path is an existing file whose values need a yes to be printed. Never tell an agent to read one."""
    found = has_secret_name(ctx, path) and files.stat(path)
    return bool(found) and not found.is_dir and _holds_values(ctx, path)
