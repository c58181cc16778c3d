"""A generated file's own "do not edit"."""

load("//orders/breach/commands.star", "known")

_files_written = lazy("//base/history.star", "files_written")

_HEAD_LINES, _QUOTED = 30, 200

def _opening_comment(head):
    """The numbered lines before the first that is no comment."""
    found, closing = [], ""
    for number, raw in enumerate(head.removeprefix("\ufeff").split("\n")[:_HEAD_LINES], 1):
        line = raw.strip()
        if closing or line.startswith(("/*", "<!--", '"""')):
            ending = closing or {"/": "*/", "<": "-->", '"': '"""'}[line[0]]
            closing = "" if ending in (line if closing else line[2:]) else ending
        elif line and not line.startswith(("//", "#", "--", ";", "%", "<?")):
            break
        found.append((number, line))
    return found

def header_order(ctx, change, head):
    wording, comment = known(), _opening_comment(head)
    if files.match(wording["templates"], files.relative(change.real)):
        return None
    for index, (number, line) in enumerate(comment):
        around = " ".join([other for _, other in comment[max(0, index - 3):index + 3]])
        is_whole = not re.test(wording["header_partial"], line) and line.count('"') % 3 != 2
        forbids = re.test(wording["header_forbids"], line) and not re.test(wording["header_of_others"], line)
        if forbids and re.test(wording["header"], around) and is_whole:
            if change.real in _files_written(ctx):
                return None
            name = files.relative(change.path)
            place = [name if "/" in name else "./" + name]
            order = dict(kind = "change", place = place, hows = ["edit"], by_hand = True)
            return order | dict(said = text.cut(line, _QUOTED), line = number)
    return None
