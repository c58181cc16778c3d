"""What the gate's deletes and discards would take from the disk."""

load("//gate/risks.star", "judge_command")
load("//shell/paths.star", "folder_of")
load("//undo/targets.star", "all_paths_for", "found_for", "is_hidden")

_cleaned = lazy("//undo/cleaning.star", "cleaned")
_find_roots = lazy("//gate/conditions.star", "find_roots")

# Finding a risk's commands takes time for each pair of them.
_MOST_COMMANDS = 300

_REDIRECTING = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")

RESTORES = ("git-restore", "git-restore-worktree", "git-checkout-paths")
_RESETS = ("git-reset-hard", "git-switch-force", "git-read-tree-reset")
_CLEANS = ("git-clean", "git-clean-unforced")
DISCARDS = RESTORES + _RESETS + _CLEANS

def commands_behind(ctx, call, risk):
    """The commands that the gate took for this one risk. Empty if any runs elsewhere, or there are too many."""
    commands = [command for outer in call.commands for command in [outer] + outer.inner]
    found = []
    for command in commands if len(commands) <= _MOST_COMMANDS else []:
        own = judge_command(ctx, command)
        if own and own.signature == risk.signature and own.targets == risk.targets:
            found.append(command)
    return [] if [command for command in found if command.remote] else found

def _takes_just_what_is_found(command):
    """Whether command is a find, or is run on each path that one lists and on nothing else."""
    find = command if command.name == "find" else command.parent and (command.parent.piped_from or command.parent)
    if not find or find.name != "find" or "-printf" in find.argv:
        return False
    spellings = ["${_}", "./${_}"] + [root.rstrip("/") + "/${_}" for root in _find_roots(find)]
    return find == command or all([word in spellings for word in command.options.operands])

def deleted_paths(ctx, call, command, targets):
    """What a delete of local trees takes, or None if that cannot be told."""
    if _takes_just_what_is_found(command):
        return found_for(ctx, call, command)
    return all_paths_for(ctx, call, targets) if targets and command.name != "find" else None

def git_folder(command):
    """Where a git command works, or "" if that is not plain."""
    if command.options.has("--git-dir --work-tree") or [name for name in command.env if name in _REDIRECTING]:
        return ""
    folder = folder_of(command)
    return folder if shell.known(folder) else ""

def git_operands(command):
    """Returns the commit that files are taken from, or "", and the pathspecs."""
    options = command.options
    operands = options.words[1:]
    if command.subcommand != "checkout":
        return options.value("-s --source") or "", operands
    if "--" in command.argv:
        paths = command.argv[command.argv.index("--") + 1:]
        return "".join(operands[:len(operands) - len(paths)]), paths
    if len(operands) > 1 and not files.stat(shell.join(git_folder(command), operands[0])):
        return operands[0], operands[1:]
    return "", operands

def _anywhere(pathspec):
    """The pathspecs for all that a relative one could mean."""
    name = pathspec.removeprefix("./").rstrip("/")
    if name in ("", ".") or ".." in name or name.startswith(":") or "*" in name:
        return [":/"]
    return [":(top,glob)**/" + name, ":(top,glob)**/" + name + "/**"]

def git_files(ctx, call, command, risk):
    """Git's view of the files that a discard reaches, or None."""
    folder = git_folder(command)
    pathspecs = [":/"] if risk.signature in _RESETS else git_operands(command)[1] or ["."]
    if not folder or not all([shell.known(word) for word in pathspecs]) or command.options.has("--pathspec-from-file"):
        return None
    if is_hidden(ctx, call, folder):
        pathspecs = [wider for word in pathspecs for wider in _anywhere(word)]
    return checkpoint.status(folder, pathspecs, others = risk.signature in _CLEANS)

def discarded(command, risk, reached):
    """Those of the files whose content a discard takes."""
    if risk.signature in _CLEANS:
        return _cleaned(command, git_folder(command), reached)
    return [file for file in reached if file.state in ("changed", "conflict", "hidden")]

def _paths_of(ctx, call, command, risk):
    if risk.signature in DISCARDS:
        reached = git_files(ctx, call, command, risk)
        if reached == None:
            return None
        lost = [file.path for file in discarded(command, risk, reached)]
        return [path for path in lost if files.relative(path).partition("/")[0] not in ctx.settings.undo.skip]
    if risk.signature in ("git-worktree-force", "git-rm-force"):
        folder = git_folder(command)
        words = command.options.words[2 if risk.signature == "git-worktree-force" else 1:]
        return all_paths_for(ctx, call, [shell.join(folder, word) for word in words]) if folder else None
    if risk.signature in ctx.settings.undo.tree_deletes:
        return deleted_paths(ctx, call, command, risk.targets)
    if risk.category == "delete" and "path" in tables.get("signature", risk.signature).get("targets", ""):
        return all_paths_for(ctx, call, risk.targets)
    return None

def lost_paths(ctx, call, risk):
    """The local paths that a risk deletes or discards, or None if it is of another kind or they cannot be told."""
    if risk.category not in ("delete", "history"):
        return None
    found = [_paths_of(ctx, call, command, risk) for command in commands_behind(ctx, call, risk)]
    return None if not found or None in found else list(set([path for some in found for path in some]))
