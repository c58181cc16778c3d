"""Reads a block of code that sets wrong commands against right ones."""

load("//orders/reader/files/classes.star", "wording")

_LINE = r"^(❌|🚫|✅)?\s*(?:\$ )?(.*?)\s*(?:(?:^|\s)#+\s*(.*))?$"
_PREPARING = r"^cd |^\w+=|^export |&&"

def _verdict(label):
    """ "wrong", "right", or "" for a label that says neither, or says when."""
    if re.test(wording()["wrong_label"], label):
        return "" if re.test(wording()["label_with_case"], label) else "wrong"
    return "right" if re.test(wording()["right_label"], label) else ""

def _labelled(lines):
    """Each (verdict, code, line). A label stands before or after its command, or on a line above it."""
    found, above, lists = [], "", False
    for (number, line), (_, following) in zip(lines, lines[1:] + [(0, "")]):
        _, mark, code, comment = re.search(_LINE, text.cut(line, 300))
        own = _verdict((mark or "") + (comment or ""))
        is_a_step = following and not following.startswith("#") and (not lists or re.test(_PREPARING, code))
        if not own and above == "wrong" and code and is_a_step:
            above = ""  # Of several steps, it is not said which is the wrong one.
        elif not code:
            above, lists = own, re.test(wording()["listing_label"], comment or "")
        elif "`" not in code and not code.startswith("-"):
            found.append((own or above, code, (number, line)))
    return found

def counterexamples(opening, lines):
    """Each wrong command as a sentence that forbids it, with its line."""
    is_shell = opening.strip("`~ ").lower() in wording()["shell_fences"]
    if not is_shell or not re.test(wording()["wrong_cue"], "\n".join([line for _, line in lines])):
        return []
    labelled = _labelled(lines)
    right = [code for verdict, code, _ in labelled if verdict == "right"]
    instead = "".join(["; use `%s`" % code for code in right[:8]])

    # What is right after a `cd`, or with a variable set, is wrong only in some case.
    prepared = "\n".join([code for code in right if re.test(_PREPARING, code)])
    return [
        ("never use `%s`%s" % (code, instead), line)
        for verdict, code, line in labelled
        if verdict == "wrong" and right and code not in right and code not in prepared
    ]
