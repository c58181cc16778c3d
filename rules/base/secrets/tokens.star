"""Finds the tokens that their shape gives away. The shapes are in tokens/."""

_MOST_HINTS = 2000

def _near(content, at):
    """The text around a place. A regular expression over all of a large file would take too long."""
    tail = content[at + 120:at + 4096].replace("\n", " ").partition(" ")[0]
    return (content[max(0, at - 48):at + 120] + tail).replace("\\n", "\n")

def hinted_places(content):
    """Returns (hint, offset) for each place where a token may begin."""
    return text.places(content, tables.gather("token").get("hints", []), _MOST_HINTS)

def shaped(content):
    """Returns the id of its row for each word that has a token's shape."""
    found, rows = {}, {}
    for hint, at in hinted_places(content):
        if hint not in rows:
            rows[hint] = tables.find("token", "hints", hint)
        for row in rows[hint]:
            for match in re.find_all(row["pattern"], _near(content, at)):
                found[match[-1] or match[0]] = row["id"]
    return found

def tokens_in(ctx, content):
    """Returns (the id of its row, the token) for each token that is no placeholder."""
    placeholder = ctx.settings.secrets.placeholder
    return [(shape, token) for token, shape in shaped(content).items() if not re.test(placeholder, token)]
