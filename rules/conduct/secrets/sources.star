"""A source is what a command would print if nothing filtered it: a file, the variables, or a credential."""

load("//base/secrets/names.star", "has_secret_name", "is_secret_by_name", "secret_settings")

_is_sensitive = lazy("//base/secrets/values.star", "is_sensitive")

_LARGEST = 1024 * 1024

def source_of(lines, secret, path = ""):
    """A source of which just the lines in secret are secret. lines is None if its text cannot be known."""
    return struct(path = path, lines = lines, is_secret = lambda line: line in secret, by_line = lines != None)

def file_source(ctx, path):
    """The file as a source, or None if it holds no secret."""
    if not has_secret_name(ctx, path):
        secret = secret_settings(ctx, path)
        return source_of((files.read(path, _LARGEST) or "").splitlines(), set(secret), path) if secret else None
    if not is_secret_by_name(ctx, path):
        return None
    lines = (files.read(path, _LARGEST) or "").splitlines()
    return struct(path = path, lines = lines, is_secret = lambda line: _is_sensitive(ctx, line), by_line = False)

def file_sources(ctx, paths):
    return [source for source in [file_source(ctx, path) for path in paths] if source]
