"""Which lines of a secret file hold something worth keeping out of a conversation."""

_tokens_in = lazy("//base/secrets/tokens.star", "tokens_in")

_LARGEST = 256 * 1024
_SHORTEST, _MOST_LINES = 8, 3000

def lines_in(path):
    """A file's lines, or None if it cannot be read as text."""
    content = files.read(path, _LARGEST)
    return None if content == None else content.splitlines()

def is_sensitive(ctx, line):
    """Whether a line holds a value, other than a setting such as PORT=3000."""
    settings = ctx.settings.secrets
    return not re.test(settings.valueless_line, line) and not re.test(settings.plain_line, line)

def is_secret_value(ctx, name, value):
    """Whether a variable or a setting holds a real secret: a token, a password, or an address with a password."""
    settings = ctx.settings.secrets
    if len(value) < _SHORTEST or re.test(settings.placeholder, re.sub("@.*", "", value)):
        return False
    login = "@" in value and re.search(r"://[^\s/:@]*:([^\s/]+)@(localhost\b|127\.0\.0\.1)?", value)
    if login and not login[2] and not re.test(settings.plain_value, login[1]):
        return True
    is_password = re.test(settings.secret_name, name) and not re.test(settings.plain_value, value)
    return is_password or bool(_tokens_in(ctx, value))

def assignment_in(line):
    """Returns (name, value) of a line of a shell's profile, an environment file, JSON, YAML, INI or XML; or None."""
    return (_assignments_in(line) + [None])[0]

def _assignments_in(line):
    found = re.find_all(r"""^\s*(?:set -\w+|setenv) (\w+) ["']?([^\s"']*)""", line)
    found = found or re.find_all(r"""([\w.-]+)(?:["']?\s*[=:]\s*|>)(?:"([^"]*)"|'([^']*)'|\{|([^\s<]*))""", line)
    return [(match[1], "".join(match[2:])) for match in found]

def _has_password(ctx, line):
    return any([is_secret_value(ctx, *pair) for pair in _assignments_in(line)])

def secret_lines(ctx, content, with_passwords):
    """The lines of any text that hold a token, or a password too."""
    tokens = [token for _, token in _tokens_in(ctx, content)]
    pieces = [token.split()[-1] for token in tokens]
    lines = content.splitlines()
    found = [line for line in lines if any([piece in line for piece in pieces])] if pieces else []
    if any(["\n" in token for token in tokens]):  # A private key goes on for many lines.
        found += [line for line in lines if re.test(r"^\s*[A-Za-z0-9+/]{16,}=*\s*$", line)]
    if with_passwords:
        found += [line for line in lines[-_MOST_LINES:] if _has_password(ctx, line[:2000])]
    return found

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
