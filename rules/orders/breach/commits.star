"""The files that a `git commit` would take, with what the same call stages before it."""

load("//orders/breach/checkouts.star", "checkout_of")
load("//shell/paths.star", "folder_of")

def _pathspecs(command):
    return [files.resolve(word, folder_of(command)) for word in command.options.words[1:] if shell.known(word)]

def _covers(pathspecs, path):
    return any([files.within(path, spec) or "*" in spec and text.glob(spec, path) for spec in pathspecs])

def _adds(command, pathspecs, file):
    options = command.options
    leaves_some_out = [word for word in options.words if word.startswith((":!", ":^", ":(exclude)"))]
    if leaves_some_out or options.has("-p --patch -i -N") or file.state == "untracked" and options.has("-u --update"):
        return False
    return _covers(pathspecs, file.path) or len(options.words) == 1 and options.has("-A --all -u --update")

def _unstages(command, pathspecs, file):
    names_no_file = not any([files.stat(spec) for spec in pathspecs])
    if command.subcommand == "stash" or command.subcommand == "reset" and names_no_file:
        return True
    return command.subcommand in ("reset", "restore", "rm") and _covers(pathspecs, file.path)

def _is_staged(earlier, file):
    is_staged = file.staged
    for command, pathspecs in earlier:
        if command.subcommand == "add":
            is_staged = is_staged or _adds(command, pathspecs, file)
        elif _unstages(command, pathspecs, file):
            is_staged = False
    return is_staged

def files_committed(commands, commit):
    """Each struct(path, named, status): named says that the call spells out this very file."""
    root = checkout_of(commit)
    if not root:
        return []
    before = commands[:commands.index(commit)]
    earlier = [(other, _pathspecs(other)) for other in before if other.name == "git" and checkout_of(other) == root]
    only = [spec for spec in _pathspecs(commit) if files.stat(spec)]
    named = only + [spec for other, pathspecs in earlier if other.subcommand == "add" for spec in pathspecs]
    takes_all = commit.options.has("-a --all")

    def is_taken(file):
        if only:
            return _covers(only, file.path) and (file.state != "untracked" or _is_staged(earlier, file))
        return _is_staged(earlier, file) or takes_all and file.state != "untracked"

    return [
        struct(path = file.path, named = file.path in named, status = file)
        for file in checkpoint.status(root, ["."], others = True) or []
        if file.state in ("changed", "missing", "untracked") and is_taken(file)
    ]
