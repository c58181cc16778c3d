"""Reads the patch format of Codex's apply_patch."""

_HEADS = {"*** Add File": "overwrite", "*** Update File": "edit", "*** Delete File": "delete", "*** Move to": "move"}

def _sections(patch):
    """Each file's path as written, what is done to it, where it moves to, and its lines."""
    found = []
    for line in patch.replace("\r\n", "\n").split("\n"):
        head, _, path = line.strip().partition(": ")
        how = not line.startswith(" ") and _HEADS.get(head)
        if how == "move" and found:
            found[-1].moves_to.append(path.strip())
        elif how:
            found.append(struct(path = path.strip(), how = how, moves_to = [], lines = []))
        elif found and line and not line.startswith("*** "):
            found[-1].lines.append(line)
    return found

def patch_changes(patch):
    """Returns (path, how, added lines or None, a move's source or "") for each write, with paths as written."""
    changes = []
    for section in _sections(patch):
        added = "".join([line[1:] + "\n" for line in section.lines if line[0] == "+"]) or None
        changes.append((section.path, section.how, added, ""))
        for destination in section.moves_to:
            changes += [(section.path, "move", None, ""), (destination, "move", added, section.path)]
    return changes

def patch_writes(patch, cwd):
    """The writes of a patch that is applied in cwd."""
    return [
        struct(
            path = files.resolve(path, cwd, follow = how not in ("delete", "move")),
            how = how,
            content = content,
            source = source and files.resolve(source, cwd, follow = False),
        )
        for path, how, content, source in patch_changes(patch)
    ]

def patch_hunks(patch, path):
    """The (old, new) texts of a patch's edits to the file at an absolute path."""
    hunks = []
    for section in _sections(patch):
        if section.how != "edit" or not ("/" + path).endswith("/" + section.path.removeprefix("./")):
            continue
        for line in ["@@"] + section.lines:
            if line.startswith("@@"):
                hunks.append(([], []))
            else:
                old, new = hunks[-1]
                old += [] if line[0] == "+" else [line[1:]]
                new += [] if line[0] == "-" else [line[1:]]
    return [("\n".join(old), "\n".join(new)) for old, new in hunks if old or new]
