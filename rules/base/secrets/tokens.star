"""Finds the tokens that their shape gives away. The shapes are in tokens.toml."""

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
