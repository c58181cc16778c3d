"""Which files `git clean` takes."""

def _fits(pattern, relative, is_folder):
    """As in .gitignore, a pattern without a slash inside fits at any depth, and one for a folder covers all in it."""
    bare = pattern.rstrip("/")
    glob = bare.lstrip("/") if "/" in bare else "**/" + bare
    return files.match(glob + "/**/?*", relative) or files.match(glob, relative) and (is_folder or bare == pattern)

def _is_excluded(patterns, relative, path):
    """What the last -e that fits says, or None."""
    is_folder = getattr(files.stat(path), "is_dir", False)
    for pattern in reversed(patterns):
        if _fits(pattern.removeprefix("!"), relative, is_folder):
            return not pattern.startswith("!")
    return None

def cleaned(command, folder, reached):
    """-e adds to what counts as ignored: -x forgets all the rest of that, and -X takes nothing else."""
    options, root = command.options, checkpoint.root(folder)
    patterns = [pattern for pattern in options.values("-e --exclude") if shell.known(pattern)]
    taken = []
    for file in reached:
        if file.state not in ("untracked", "ignored"):
            continue
        is_ignored = _is_excluded(patterns, file.path[len(root) + 1:], file.path) if patterns else None
        if is_ignored == None:
            is_ignored = file.state == "ignored" and not options.has("-x")
        if is_ignored == options.has("-X"):
            taken.append(file)
    return taken
