"""Conditions on SQL statements: what they drop, and whether they reach every row."""

_AFTER_CONDITION = ("returning", "order", "limit")

def all_rows(_ctx, command, _operands):
    words = [word.lower() for word in command.argv]
    if words[0] == "explain" and "analyze" not in words[:2]:
        return False

    # WITH and EXPLAIN ANALYZE put words before the verb.
    verbs = [i for i, word in enumerate(words) if word in ("select", "insert", "merge", "delete", "update")]
    verb = words[verbs[0]] if verbs else ""
    words = words[verbs[0] + 1:] if verbs else []
    if not words or verb not in ("delete", "update"):
        return False
    if verb == "update" and "set" not in words:
        return False
    if verb == "delete" and "from" not in words[:4] and (len(words) > 1 or not words[0][0].isalpha()):
        return False  # A sentence or an expression that begins with "delete".
    if "where" not in words:
        # An unknown tail may be the WHERE clause.
        return len(words) < 3 or shell.known(words[-1]) or words[-2] in ("=", "from")
    condition = []
    for word in words[words.index("where") + 1:]:
        if word in _AFTER_CONDITION:
            break
        condition.append(word)
    return any([_always(part.split(" ")) for part in " ".join(condition).split(" or ")])

def _always(words):
    """WHERE true and WHERE 1 = 1 select nothing out."""
    words = [word.strip("()") for word in words]
    if len(words) == 3 and words[1] == "=":
        return words[0] == words[2] and words[0] not in ("", "?", "${_}")
    return words in (["true"], ["1"])

def is_statement(_ctx, _command, operands):
    """Tells TRUNCATE from the function of that name."""
    return len(operands) > 0 and not operands[0].startswith("(")

_HOLDS_NO_DATA = "default|not|constraint|index|key|foreign|primary|check|identity|expression"

def drops_column(_ctx, _command, operands):
    dropped = [operands[i + 1] for i, word in enumerate(operands[:-1]) if word.lower() == "drop"]
    return any([not shell.like(_HOLDS_NO_DATA, word) for word in dropped])
