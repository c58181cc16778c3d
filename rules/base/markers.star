"""Finds a marker as models really write it: either kind of bracket, any case, a space or any hyphen between words."""

_BRACKETS = "[]【】"

def _words(marker):
    # strip would cut single bytes off Chinese.
    for bracket in _BRACKETS.codepoints():
        marker = marker.replace(bracket, "")
    return marker.replace("-", " ").lower().split()

def split_at(said, markers, as_heading = False):
    """The text around each of the markers; one piece if there is none.

    With as_heading, a line of its own needs no brackets.
    """
    lowered = said.lower()
    present = [words for words in [_words(marker) for marker in markers] if all([word in lowered for word in words])]
    if not present:
        return [said]
    name = "(?:%s)" % "|".join([r"[\s_\p{Pd}]*".join([re.escape(word) for word in words]) for words in present])
    pattern = r"(?im)\\?[\[【［][\s*]*" + name + r"[\s*]*\\?[\]】］]"
    return re.split(pattern + (r"|^[#*> ]*" + name + r"[*:： ]*\r?$" if as_heading else ""), said)

def has_marker(said, markers, as_heading = False):
    return len(split_at(said, markers, as_heading)) > 1

def _is_quoted(before, after):
    return before.endswith(("`", "\"", "“", "「")) and after.startswith(("`", "\"", "”", "」"))

def uses(said, markers):
    """The text before and after each of the markers. One in quotes is only mentioned."""
    parts = split_at(said, markers)
    around = [(" ".join(parts[:i]), " ".join(parts[i:])) for i in range(1, min(len(parts), 20))]
    return [(before, after) for before, after in around if not _is_quoted(before, after)]

def declaration(said, markers, is_borne_out = lambda rest: False):
    """The text that follows a marker which can cost the agent something, or None.

    Inside a sentence or a block of code it is only talk, unless what follows bears it out.
    """
    for before, after in uses(said, markers):
        is_talk = before.count("```") % 2 or re.test(r"\pL[ *]*$", before) and not after.startswith((":", "："))
        if not is_talk or is_borne_out(after):
            return after
    return None
