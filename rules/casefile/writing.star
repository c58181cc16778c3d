"""Edits that cannot overwrite what the agent has not seen, though it has not read the file as it now is."""

load("//casefile/evidence.star", "was_ever_read")

# The paths of the files whose lines a search has shown, a line each.
_hits = journal("casefile.hits", limit = 256 * 1024, scope = "agent", hashed = True)

_MOST_LINES = 1000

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
        if _hits(ctx).overflowed():
            _hits(ctx).clear()
        _hits(ctx).append("\n" + "\n".join(paths))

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
    return (is_exact or _substitutes(call, write)) and _hits(ctx).contains("\n" + write.path + "\n")
