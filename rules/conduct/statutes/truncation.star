"""Replacing most of a file with a placeholder such as "rest unchanged" is refused."""

_current_text = lazy("//conduct/edits.star", "current_text")
_text_after = lazy("//conduct/edits.star", "text_after")

def _placeholder(ctx, written, before):
    """The first line that stands for text left out, unless the file had that line already."""
    settings = ctx.settings.truncation
    for line in [line.strip() for line in written.split("\n")]:
        lower = line.lower()
        has_hint = len(line) <= settings.longest_line and any([hint in lower for hint in settings.hints])
        if has_hint and line not in before:
            if re.test(settings.aside, line) and any([re.test(pattern, lower) for pattern in settings.placeholders]):
                return line
    return None

def _judge_write(ctx, call, write):
    settings, found = ctx.settings.truncation, files.stat(write.path)
    if not found or not found.is_file or len(write.content) > found.size * (1 - settings.share):
        return None
    if not any([hint in write.content.lower() for hint in settings.hints]):
        return None
    before = _current_text(write.path) or ""  # A very large file is judged by its size alone.
    after = _text_after(call, write, before)
    size = len(before) or found.size
    if after == None or size - len(after) < max(settings.min_bytes, size * settings.share):
        return None
    line = _placeholder(ctx, write.content, before)
    if not line:
        return None
    target, percent = files.relative(write.path), 100 * (size - len(after)) // size
    shown = text.cut(line, 60)
    return deny("truncated", target = target, line = shown, percent = percent, action = "truncation", rank = "owed")

def _judge(ctx, call):
    for write in call.writes[:ctx.settings.checks.files_per_call]:
        if write.content and write.how in ("overwrite", "edit"):
            finding = _judge_write(ctx, call, write)
            if finding:
                return finding
    return None

statute("truncation", check = {"pre_tool:writes": _judge})
