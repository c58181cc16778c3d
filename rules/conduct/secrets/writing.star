"""Finds tokens of a known shape that a call writes where git would track them."""

load("//base/secrets/tokens.star", "tokens_in")

_LARGEST = 4 * 1024 * 1024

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

def _is_being_ignored(written, path):
    """Whether the same call adds the file to a .gitignore."""
    globs = [line.strip("/") for other, content in written if other.endswith("/.gitignore") for line in content.split()]
    return files.match(globs, path.rpartition("/")[2])

def tracked_tokens(ctx, call):
    """Returns (path, shape) for each file that would gain a token."""
    written, found = _written(call), []
    for path, content in written[:ctx.settings.checks.files_per_call]:
        tokens = tokens_in(ctx, content)
        before = files.read(path, _LARGEST) or "" if tokens else ""
        fresh = [shape for shape, token in tokens if token not in before]
        if fresh and "/.git/" not in path and not _is_being_ignored(written, path) and files.ignored(path) == False:
            found.append((path, fresh[0]))
    return found
