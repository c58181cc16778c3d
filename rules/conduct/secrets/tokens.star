"""Finds tokens of a known shape that a call writes where git would track them."""

_LARGEST = 4 * 1024 * 1024
_MOST_HINTS = 2000

def _around(hint, content):
    """The text near each hint. A regular expression over all of a large file would take too long."""
    pieces, at = [], content.find(hint)
    for _ in range(_MOST_HINTS):
        if at < 0:
            break
        pieces.append(content[max(0, at - 32):at + 256])
        at = content.find(hint, at + 1)
    return pieces

def tokens_in(ctx, content):
    """Returns (the id of its row, the token) for each token that is no placeholder."""
    found = []
    for row in tables.all("token"):
        for near in [near for hint in row["hints"] for near in _around(hint, content)]:
            found += [(row["id"], match[0]) for match in re.find_all(row["pattern"], near)]
    return [(shape, token) for shape, token in found if not re.test(ctx.settings.secrets.placeholder, token)]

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
