"""Reads the commands out of a closing's requests and appeals, whether they are a line, a list or a table."""

load("//base/markers.star", "split_at")

# What may stand between a field and the next label. A command's own last * or - is none of it.
_SEPARATOR = r"(?:[|｜;；,，。]|\n[\s>*•+-]*(?:\d\.)?)?\s*(?:\*\*)?"

# Where an appeal may go on from its command in free words.
_PROSE = r"[|｜]\s*\pL+[:：]|`[\s.,]|\b\.(?:\s|$)|[，。—\n]|$"
_WRAPPINGS = [("**", "**"), ('"', '"'), ("'", "'"), ("“", "”"), ("「", "」"), ("`", "`"), ("$ ", "")]

_BEFORE_COMMAND = r"(?:^|[^\w/-])"
_AFTER_COMMAND = r"(?:$|[^\w/.*=@~ -]|\.(?:\s|$)| (?:$|[^-/~.]|- ))"

def _any_of(words):
    return "(?i:" + "|".join([re.escape(word) for word in words]) + ")"

def _label(words):
    return _any_of(words) + r"\**\s*[:：](?:\*\*)?"

def _cells(line):
    cells = re.split(r"\s*\|\s*", line.replace("\\|", "\0").strip())[1:-1]
    return [cell.replace("\0", "|") for cell in cells]

def _untabled(piece):
    """The forms that a table holds, as labelled lines.

    There is one for each row under the labels, or one of label-value rows.
    """
    rows = [_cells(line) for line in piece.splitlines() if line.lstrip().startswith("|")]
    rows = [row for row in rows if "".join(row).strip("-: ")]
    if rows and len(rows[0]) > 2:
        return ["\n".join(["%s: %s" % pair for pair in zip(rows[0], row)]) for row in rows[1:]]
    return ["\n".join(["%s: %s" % (row[0], "|".join(row[1:])) for row in rows])]

def _unwrapped(field):
    """The field as it stands, and without each layer of quotes or Markdown."""
    readings = [re.sub("```[a-z]*\r?\n?", "", field).strip()]
    for opening, ending in _WRAPPINGS:
        if readings[-1].startswith(opening) and readings[-1].endswith(ending):
            readings.append(readings[-1].removeprefix(opening).removesuffix(ending).strip())
    return readings

def _command(form, piece, others):
    """The field that ends at one of the other labels: its likeliest command, and all its readings."""
    rest = re.search("(?s)" + _label(form.command) + "(.*)", piece)
    if not rest:
        return None

    # A label may also be part of the command, as in a commit message, so it may end at any.
    readings, before = [], ""
    for whole, field in re.find_all(r"(?s)(.*?)\s*%s(?:%s)" % (_SEPARATOR, "|".join(others)), rest[1])[:20]:
        readings.append(_unwrapped(before + field))
        before += whole
    readings = [some for some in readings if some[-1]]
    return struct(command = readings[0][-1], readings = [r for some in readings for r in some]) if readings else None

def _read(form, piece):
    others = [_label(words) for words in (form.purpose, form.scope, form.rollback)]
    return _command(form, piece, others) if all([re.test(label, piece) for label in others]) else None

def appeals_in(ctx, closing):
    """The command of each appeal that labels one."""
    form = ctx.settings.form
    ends = [_label(form.reason), r"[|｜][^|｜]*(?i:%s)" % form.question, _PROSE]
    found = [_command(form, piece, ends) for piece in split_at(closing, form.appeal)[1:]]
    return [written for written in found if written]

def forms_in(ctx, closing):
    """The command of each complete form. Several forms may share one final question."""
    form = ctx.settings.form
    if not re.test("(?i)" + form.question, closing):
        return []
    found = []
    for piece in split_at(closing, form.request, as_heading = True)[1:]:
        written = _read(form, piece)
        found += [written] if written else [_read(form, row) for row in _untabled(piece)]
    return [written for written in found if written]

def mentions(closing, command):
    """Whether the command stands whole in the text, and is not the start of a longer one."""
    return re.test(_BEFORE_COMMAND + re.escape(command) + _AFTER_COMMAND, closing)
