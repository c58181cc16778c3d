"""git checkout takes a branch or paths, and git itself tells them apart by looking."""

load("//shell/lineage.star", "earlier")
load("//shell/paths.star", "folder_of")

def checks_out_paths(ctx, command, operands):
    options = command.options
    if options.has("--pathspec-from-file --ours --theirs -p --patch"):
        return True
    if options.dash != None and options.dash < len(operands):
        return True
    if not operands:
        return options.dash != None and not options.flags
    if options.has("-b -B --orphan"):
        return False
    if len(operands) > 1:
        return True
    if options.dash != None or options.has("-t --track -d --detach"):
        return False
    return _is_path(ctx, command, operands[0])

def _is_path(ctx, command, word):
    if shell.like("/*|*/|:*|.*", word) or "*" in word:
        return True
    if command.remote or not shell.known(word):
        return False
    repository = ctx.workspace + "/.git"
    if files.stat(repository + "/refs/heads/" + word):
        return False
    folder = folder_of(command)
    if files.stat(shell.join(folder, word)):
        return "refs/heads/%s\n" % word not in (files.read(repository + "/packed-refs", 1 << 22) or "")
    if files.stat(repository + "/refs/remotes/origin/" + word):
        return False

    # Bringing back a file that is not there discards nothing.
    is_in_sight = not ctx.scratch and not _follows_a_change(command) and shell.known(folder) and checkpoint.root(folder)
    if is_in_sight and not ctx.settings.strict and files.is_missing(shell.join(folder, word)):
        return False
    return _looks_like_a_path(ctx.settings.risk, word)

def _follows_a_change(command):
    return any([other.activity == "mutates" or other.name == "cd" for other in earlier(command)])

def _looks_like_a_path(settings, word):
    if shell.like(settings.branch_names, word):
        return False
    folder, _, name = word.rpartition("/")
    suffix = name.rpartition(".")[2] if "." in name else ""
    has_suffix = suffix.isalpha() and suffix != "x"  # support/2.x is a branch
    return shell.like(settings.file_names, [name, word]) or folder != "" and has_suffix
