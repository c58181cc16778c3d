"""Keeps secrets out of the audit log and the backups. The patterns are in secrets/."""

_shaped = lazy("//base/secrets/tokens.star", "shaped")

# More than any field of a record keeps, so longer text need not be searched.
_LONGEST = 8192
_SHORTEST_TOKEN = 16

# What <value> stands for in a pattern: a quoted string, even one that was cut
# short, or a bare word. $NAME names a secret without holding it.
_VALUE = r'''(?:\\"[^"$\\][^"]*"?|"[^"$](?:[^"\\]|\\.)*"?|'[^']+'?|[^\s"'`$\[=;&|\\-](?:[^\s"'`;&|]|&[^\s&])*)'''

def _suspects(content):
    """The rows worth compiling for content: those with a hint that it holds."""
    lower = content.lower()
    hints = tables.gather("redaction").get("hints")
    if hints and not [hint for hint in hints if hint in lower]:
        return []
    return [row for row in tables.all("redaction") if any([hint in lower for hint in row["hints"]])]

def _pattern(row):
    return row["pattern"].replace("<value>", _VALUE)

def _beginning(content):
    """Cuts between words, because half a secret may no longer look like one."""
    kept = text.cut(content, _LONGEST)
    if kept == content:
        return content
    words = kept.rsplit(None, 1)
    return words[0] + " …" if len(words) == 2 and len(words[0]) > _LONGEST // 2 else kept

def _has_token_hint(content):
    return text.places(content, tables.gather("token").get("hints", []), 1)

def _without_tokens(content):
    for token in sorted(_shaped(content), key = len, reverse = True):
        content = content.replace(token, "[redacted]")

    # A message may have cut a token, which then has lost its shape.
    for _, word in re.find_all(r"([\w.:+/=-]{16,})…", content) if "…" in content else []:
        for hint, at in _has_token_hint(word):
            if re.test(r"\d", word[at + len(hint):]) and re.test(r"[A-Za-z0-9]{10}", word[at + len(hint):]):
                content = content.replace(word[at:] + "…", "[redacted]…")
    return content

def redact(content):
    """Returns content with each secret replaced by [redacted]. Very long text is cut."""
    if len(content) < 6:
        return content
    if len(content) > _LONGEST:
        content = _beginning(content)
    for row in _suspects(content):
        content = re.sub(_pattern(row), "${before}[redacted]${after}", content)
    return _without_tokens(content) if len(content) >= _SHORTEST_TOKEN and _has_token_hint(content) else content

def holds_secret(content):
    """Whether a file's content surely holds a secret; code that only handles one does not."""
    sure = [row for row in tables.all("redaction") if not row.get("loose")]
    shapes = [{"hints": row["hints"], "pattern": _pattern(row), "unless": row.get("unless", [])} for row in sure]
    return re.any_shape(shapes, content) or bool(_shaped(content))
