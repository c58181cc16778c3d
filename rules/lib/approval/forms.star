"""Reads the request forms and appeals in a closing. The words are settings, under [form]."""

def _any_of(words):
    return "(?:" + "|".join([re.escape(word) for word in words]) + ")"

def _label(words):
    return _any_of(words) + r"\**\s*[:：]\**"

def _has_marker(closing, markers):
    lowered = closing.lower()
    return any([marker in lowered for marker in markers])

def describe_closing(ctx, event, delegated):
    return struct(
        text = event.text,
        has_text = event.has_text,
        resumed = event.resumed,
        requests_approval = _has_marker(event.text, ctx.settings.form.request),
        appeals = _has_marker(event.text, ctx.settings.form.appeal),
        delegated = delegated,
    )

def requested_commands(ctx, closing):
    """The command of each complete form. Several forms may share one final question."""
    form = ctx.settings.form
    if not re.test("(?i)" + form.question, closing):
        return []
    others = [_label(words) for words in (form.purpose, form.scope, form.rollback)]
    commands = []
    for piece in re.split("(?i)" + _any_of(form.request), closing)[1:]:
        field = re.search(r"(?is)%s(.*?)[\s|｜*-]*(?:%s)" % (_label(form.command), "|".join(others)), piece)
        if field and all([re.test("(?i)" + label, piece) for label in others]):
            commands.append(re.sub("```[a-z]*\n", "", field[1]).strip())
    return commands

def mentions(closing, command):
    """Whether the command stands whole in the text, and is not the start of a longer one."""
    return re.test(r"(?:^|[^\w/-])" + re.escape(command) + r"(?:$|[^\w/.*=@~ -]|\.(?:\s|$)| (?:$|[^-/~.]|- ))", closing)
