"""The files that a `git commit` would take, with what the same call stages before it."""

load("//orders/breach/checkouts.star", "folder_of")

def _pathspecs(command):
    return [files.resolve(word, folder_of(command)) for word in command.options.words[1:] if shell.known(word)]

def _covers(pathspecs, path):
    return any([files.within(path, spec) or "*" in spec and text.glob(spec, path) for spec in pathspecs])

def _stages(command, file):
    """Whether a command puts the file into the index (True), takes it out (False), or leaves it (None)."""
    path, options, specs = file.path, command.options, _pathspecs(command)
    if command.subcommand == "add" and not options.has("-p --patch -i -N"):
        is_covered = _covers(specs, path) or len(options.words) == 1 and options.has("-A --all -u --update")
        is_left_out = [word for word in options.words if word.startswith((":!", ":^", ":(exclude)"))]
        is_new = file.state == "untracked"
        return True if is_covered and not is_left_out and not (is_new and options.has("-u --update")) else None
    if command.subcommand == "stash" or command.subcommand in ("reset", "restore", "rm") and (_covers(specs, path) or len(specs) < 2 and command.subcommand == "reset" and not (specs and files.stat(specs[0]))):
        return False
    return None

def files_committed(commands, commit):
    """Each struct(path, named, status): named says that the call spells out this very file."""
    folder = folder_of(commit)
    root = checkpoint.root(folder) if shell.known(folder) else ""
    earlier = [c for c in commands[:commands.index(commit)] if c.name == "git" and shell.known(folder_of(c)) and checkpoint.root(folder_of(c)) == root]
    named = [spec for command in earlier + [commit] for spec in _pathspecs(command)]
    only, taken = [spec for spec in _pathspecs(commit) if files.stat(spec)], []
    for file in (checkpoint.status(root, ["."], others = True) or []) if root else []:
        path, is_staged = file.path, file.staged
        if file.state in ("clean", "ignored", "hidden"):
            continue
        for verdict in [_stages(command, file) for command in earlier]:
            is_staged = is_staged if verdict == None else verdict
        if _covers(only, path) if only else is_staged or commit.options.has("-a --all") and file.state != "untracked":
            taken.append(struct(path = path, named = path in named, status = file))
    return taken
