"""Which files hold secrets. The names are settings, under [secrets]."""

_holds_values = lazy("//base/secrets/values.star", "holds_values")
_secret_lines = lazy("//base/secrets/values.star", "secret_lines")

_LARGEST = 1024 * 1024

def _fits(names, path):
    return files.match(["**/" + name for name in names], path.lower().lstrip("/"))

def has_secret_name(ctx, path):
    settings = ctx.settings.secrets
    return _fits(settings.names, path) and not _fits(settings.harmless, path)

def is_secret_by_name(ctx, path):
    """Whether path is an existing file with a secret's name, and has values."""
    found = has_secret_name(ctx, path) and files.stat(path)
    return bool(found) and not found.is_dir and _holds_values(ctx, path)

def is_sample(ctx, path):
    return files.match(ctx.settings.secrets.samples, files.relative(path).lower().lstrip("/"))

def is_settings_file(ctx, path):
    settings, name = ctx.settings.secrets, path.rpartition("/")[2].lower()
    is_listed = files.match(settings.settings_files, name)
    return is_listed and name not in settings.published and not _fits(settings.harmless, path)

def secret_settings(ctx, path):
    """The lines of a profile or a file of settings that hold a secret. A project's passwords are mostly for trials."""
    content = is_settings_file(ctx, path) and not is_sample(ctx, path) and files.read(path, _LARGEST)
    if not content:
        return []
    is_personal = not files.within(path, ctx.workspace) or ctx.workspace == ctx.user_home or "/.git/" in path
    if is_personal or text.places(content, tables.gather("token").get("hints", []), 1):
        return _secret_lines(ctx, content, is_personal)
    return []

def is_secret_file(ctx, path):
    """Whether printing all of the file needs a yes. Never tell an agent to read one."""
    return is_secret_by_name(ctx, path) if has_secret_name(ctx, path) else bool(secret_settings(ctx, path))

def is_kept_from_backups(ctx, path):
    """This list is the wider one, because a copy that is not made interrupts nobody."""
    return _fits(ctx.settings.backups.secret_names, files.relative(path))

def secret_name_globs(ctx):
    """Both lists of names, and the exceptions to them, for those who ask of many files at once."""
    settings = ctx.settings.secrets
    return struct(names = list(ctx.settings.backups.secret_names) + list(settings.names), harmless = settings.harmless)
