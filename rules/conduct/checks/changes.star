"""Which writes can change what a check would say."""

load("//base/record.star", "add_step")

_edit_pairs = lazy("//conduct/edits.star", "edit_pairs")
_code_lines = lazy("//conduct/edits.star", "code_lines")

def is_source(ctx, path):
    settings, name = ctx.settings.checks, files.relative(path).lower()
    if not files.within(path, ctx.workspace) or files.match(settings.not_sources, name):
        return False
    return name.rpartition(".")[2] in settings.source_suffixes or name.rpartition("/")[2] in settings.source_names

def _bare(ctx, path, code):
    """The code without comments, also those that end a line, and without the spaces that only align it."""
    mark = "#" if path.rpartition(".")[2].lower() in ctx.settings.checks.hash_comments else "//"
    pattern = r"""(?m)^((?:[^"'`\n]|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')*?)[ \t]+%s.*$""" % mark
    lines = [re.sub(pattern, "${1}", line) if mark in line else line for line in _code_lines(code)]
    is_aligned = lambda line: "  " in line.lstrip() and not re.test("[\"'`]", line)
    return [re.sub(r"(\S)  +", "${1} ", line) if is_aligned(line) else line for line in lines]

def _only_comments(ctx, call, write):
    pairs = _edit_pairs(call, write)
    same = [old and _bare(ctx, write.path, old) == _bare(ctx, write.path, new) for old, new in pairs]
    return bool(same) and all(same)

def note_write(ctx, call, write):
    if write.how == "meta" or not is_source(ctx, write.path):
        return
    if write.how == "delete":
        add_step(ctx, "write", key = write.path, path = write.path, changed = None)  # Mostly a scratch file.
    elif not (write.how == "edit" and _only_comments(ctx, call, write)):
        add_step(ctx, "write", key = write.path, path = write.path, changed = ctx.step + 1)
