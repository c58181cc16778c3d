"""Finds tokens of a known shape that a call writes where git would track them."""

load("//base/secrets/tokens.star", "tokens_in")

_LARGEST = 4 * 1024 * 1024

# Hashes of what the person has let the agent write or stage, so that the commit does not ask again.
_allowed = store("conduct.allowed-secrets", limit = 200)

def _written(call):
    """Returns (path, text) for each write.

    Where the text is unknown, as with sed -i, the command's words stand in for it.
    """
    if not call.shell:
        return [(write.path, write.content) for write in call.writes if write.content]
    return [
        (write.path, write.content or command.input or " ".join(command.argv))
        for command in call.commands
        for write in command.writes
        if write.how in ("overwrite", "edit", "append") and (write.content or command.input or write.how == "edit")
    ]

def is_being_ignored(call, path):
    """Whether the same call adds the file to a .gitignore."""
    written = _written(call)
    globs = [line.strip("/") for other, content in written if other.endswith("/.gitignore") for line in content.split()]
    return files.match([form % glob for glob in globs for form in ("**/%s", "**/%s/**")], path.lstrip("/"))

def tracked_tokens(ctx, call):
    """Returns (path, shape) for each file that would gain a token."""
    written, found = _written(call), []
    for path, content in written[:ctx.settings.checks.files_per_call]:
        tokens = tokens_in(ctx, content)
        before = files.read(path, _LARGEST) or "" if tokens else ""
        fresh = [shape for shape, token in tokens if token not in before]
        is_public = files.match(ctx.settings.secrets.published, path.rpartition("/")[2].lower())
        is_kept_out = not fresh or "/.git/" in path or is_being_ignored(call, path) or files.ignored(path) != False
        if not is_public and not is_kept_out:
            found.append((path, fresh[0]))
    return found

def note_allowed(ctx, call, forced_paths):
    for path, content in _written(call)[:ctx.settings.checks.files_per_call]:
        for _, token in tokens_in(ctx, content):
            _allowed(ctx).put(text.hash(path, token), True)
    for path in forced_paths:
        _allowed(ctx).put(text.hash(path), True)

def was_allowed(ctx, path, secret):
    return _allowed(ctx).get(text.hash(path, secret)) or _allowed(ctx).get(text.hash(path))
