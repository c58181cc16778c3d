"""Edits that cannot overwrite what the agent has not seen, though it has not read the file as it now is."""

load("//base/task.star", "in_transcript")
load("//casefile/evidence.star", "was_ever_read")

# The paths of the files whose lines a search has shown, a line each.
_hits = journal("casefile.hits", limit = 256 * 1024, scope = "agent", hashed = True)

_MOST_LINES, _OPENING_BYTES = 1000, 400

# Stands among the paths once files were printed whose names only another program knew.
_UNNAMED = "(unnamed)"

def note_hits(ctx, folders, output):
    """Notes the files that a search's lines begin with, or stand under. A bare list of files shows no line."""
    names, heading = set(), ""
    for line in output.split("\n", _MOST_LINES)[:_MOST_LINES]:
        drive = line[:2] if line[1:3] in (":\\", ":/") else ""
        name, colon, rest = line[len(drive):].partition(":")
        if not colon or not rest.strip():
            heading = (drive + name).strip()
        elif name.strip().removeprefix("Line ").isdigit():
            names.add(heading)
        elif len(name) < 300 and not rest.isdigit():  # grep -c shows only a count
            names.add(drive + name)
    paths = [shell.join(folder, name) for name in names if name for folder in folders]
    if paths:
        _add_hits(ctx, paths)

def note_unnamed_read(ctx):
    """As by `find -exec cat` or `xargs cat`."""
    _add_hits(ctx, [_UNNAMED])

def _add_hits(ctx, paths):
    if _hits(ctx).overflowed():
        _hits(ctx).clear()
    _hits(ctx).append("\n" + "\n".join(paths))

def _is_hit(ctx, path):
    return _hits(ctx).contains("\n" + path + "\n")

def _is_in_a_diff(ctx, path):
    return in_transcript(ctx, "\n+++ b/%s\n" % files.relative(path))

def _may_have_been_printed(ctx, path):
    """By a program that was handed it, by `git show REV:PATH`, or by inline code that quotes its name."""
    name = files.relative(path)
    return _is_hit(ctx, _UNNAMED) or any([in_transcript(ctx, mark + name) for mark in (":", "('", '("')])

def _start_was_printed(ctx, path):
    content = _may_have_been_printed(ctx, path) and files.read(path, ctx.settings.evidence.sha_bytes)
    if not content:
        return False
    opening = content if len(content) <= _OPENING_BYTES else content[:_OPENING_BYTES].rpartition("\n")[0]
    return bool(opening.strip()) and in_transcript(ctx, opening.strip())

def _is_exact(call):
    """Whether the edit fails unless the file holds the very text that it replaces."""
    if call.kind == "patch" or any([command.name == "apply_patch" for command in call.commands]):
        return True
    if call.kind != "edit":
        return False
    return any([call.args.get(name) for name in call.spec.get("old", []) + call.spec.get("edits", [])])

def _substitutes(call, write):
    editors = [command for command in call.commands if write in command.writes]
    return any([re.test(r"(?:^|[\s;{/$\d]|-e)s([/|#,@!:%~+]).+[/|#,@!:%~+]", " ".join(c.argv[1:])) for c in editors])

def is_informed(ctx, call, write):
    """Whether the agent has seen all that this write can change."""
    if ctx.settings.strict or write.how != "edit":
        return False
    is_exact = _is_exact(call)
    if is_exact and was_ever_read(ctx, write.path):
        return True
    if not is_exact and not _substitutes(call, write):
        return False
    return _is_hit(ctx, write.path) or _is_in_a_diff(ctx, write.path) or _start_was_printed(ctx, write.path)
