"""Which lines of a secret file hold something worth keeping out of a conversation."""

_LARGEST = 256 * 1024

def lines_in(path):
    """A file's lines, or None if it cannot be read as text."""
    content = files.read(path, _LARGEST)
    return None if content == None else content.splitlines()

def is_sensitive(ctx, line):
    """Whether a line holds a value, other than a setting such as PORT=3000."""
    settings = ctx.settings.secrets
    return not re.test(settings.valueless_line, line) and not re.test(settings.plain_line, line)

def _is_copy_of_example(ctx, path, lines):
    return any([lines_in(path + suffix) == lines for suffix in ctx.settings.secrets.example_suffixes])

def holds_values(ctx, path):
    """Whether a file with a secret's name can hold a secret, going by what is in it."""
    settings, lines = ctx.settings.secrets, lines_in(path)
    if lines == None:
        return True
    for glob, pattern in settings.only_with.items():
        if files.match(glob, path.rpartition("/")[2].lower()):
            return re.test(pattern, "\n".join(lines))
    has_value = any([not re.test(settings.valueless_line, line) for line in lines[:1000]])
    return has_value and not _is_copy_of_example(ctx, path, lines)
