"""Reads the patch format of Codex's apply_patch."""

_HEADS = {"*** Add File": "overwrite", "*** Update File": "edit", "*** Delete File": "delete", "*** Move to": "move"}

def sections(patch):
    """Returns (path as written, how, added lines or None) for each file."""
    found = []
    for line in patch.splitlines():
        head, _, path = line.strip().partition(": ")
        if head in _HEADS and not line.startswith(" "):
            found.append((path.strip(), _HEADS[head], []))
        elif found and line.startswith("+"):
            found[-1][2].append(line[1:].removesuffix("\r") + "\n")
    return [(path, how, "".join(added) or None) for path, how, added in found]

def patch_writes(patch, cwd):
    """The writes of a patch that is applied in cwd."""
    return [
        struct(path = files.resolve(path, cwd, follow = how not in ("delete", "move")), how = how, content = content)
        for path, how, content in sections(patch)
    ]
