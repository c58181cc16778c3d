"""The deletes and discards that lose nothing of the person's, as far as the guard has seen for itself."""

load("//undo/policy.star", "policy")
load(
    "//undo/risks.star",
    "DISCARDS",
    "RESTORES",
    "commands_behind",
    "deleted_paths",
    "discarded",
    "git_files",
    "git_folder",
    "git_operands",
)
load("//undo/targets.star", "commands_of", "is_hidden", "moves_of")
load("//undo/task.star", "session_tasks")

# How the shell rules spell what mktemp prints. No variable can have this name.
_TEMPORARY = "/tmp/${mktemp.name}"

# Programs and calls in code whose sources the shell rules do not follow.
_BRINGING_IN = ("mount", "bindfs", "move", "rename", "renames", "replace", "renamesync", "symlink")

# Each takes a look at a checkpoint.
_MOST_EDITED = 20

def _is_temporary(path):
    return (path + "/").startswith(_TEMPORARY + "/") and shell.known(path.removeprefix(_TEMPORARY))

def _earlier(call, command):
    """The commands that may have run before this one.

    A trap, or a loop's next round, comes after those that follow it.
    """
    commands = commands_of(call)
    if command.parent or re.test(r"\b(for|while|until)\b", call.command):
        return [other for other in commands if other != command]
    return commands[:commands.index(command)]

def _may_bring_in(command, targets):
    """Whether a command may put something older, or a link to it, where the targets are."""
    is_git_move = command.name == "git" and command.subcommand in ("mv", "worktree")
    if is_git_move or command.options.has("--remove-source-files"):
        return True
    if command.program in _BRINGING_IN:
        return True
    places = moves_of(command.writes)
    if command.name == "ln":
        places = {write.path: "" for write in command.writes}
    for place, source in places.items():
        if _is_temporary(source) or [target for target in targets if files.within(source, target)]:
            continue
        if not shell.known(place) and not _is_temporary(place):
            return True
        for target in targets:
            target = re.sub(r"/[^/]*[*?\[].*", "", target)
            if files.within(place, target) or files.within(target, place):
                return True
    return False

def _made_by(commands, path):
    """Whether path does not exist yet, and one of the commands makes it."""
    mkdirs = [command for command in commands if command.name == "mkdir"]
    made = [write.path for command in mkdirs for write in command.writes if write.how == "meta"]
    return not files.stat(path) and any([files.within(folder, path) for folder in made])

def _reaches_into_git(ctx, paths):
    """A repository's own files come back only as a whole."""
    return any([files.within(ctx.workspace, path) or "/.git/" in path + "/" for path in paths])

def _can_be_saved(ctx, paths):
    return checkpoint.unsavable(policy(ctx), session_tasks(ctx), paths) == []

def _all_made_by(commands, paths):
    return paths and all([_made_by(commands, path) for path in paths])

def _delete_basis(ctx, call, command, risk):
    earlier = _earlier(call, command)
    if any([_may_bring_in(other, risk.targets) for other in earlier]):
        return ""
    lasting = [target for target in risk.targets if not _is_temporary(target)]
    if risk.targets and not lasting:
        return "" if ctx.settings.strict and ctx.settings.gate.scope != "unrecoverable" else "temporary"
    hidden = is_hidden(ctx, call, command.cwd)
    if ctx.mode_of("checkpoints") != "on" or hidden and ".." in command.text:
        return ""
    paths = deleted_paths(ctx, call, command, lasting)
    if paths == None or _reaches_into_git(ctx, paths):
        return ""
    survey = checkpoint.survey(policy(ctx), session_tasks(ctx), paths)
    if not survey:
        return ""
    if survey.own and not ctx.settings.strict and (survey.found or _all_made_by(earlier, paths)):
        return "own"
    if ctx.settings.gate.scope == "unrecoverable" and (survey.found or not hidden) and _can_be_saved(ctx, paths):
        return "recoverable"
    return ""

def _may_change_first(command):
    """Whether an earlier command may put the person's work into the files, as `git stash pop` does."""
    if command.name == "git":
        brings_no_work = command.subcommand in ("add", "restore", "checkout", "commit", "clean")
        return command.activity == "mutates" and not brings_no_work
    return any([write.how == "move" for write in command.writes])

def _names_files(ctx, call, command, reached):
    """Whether each pathspec is one file, and not a folder or a pattern."""
    folder, pathspecs = git_folder(command), git_operands(command)[1]
    paths = [file.path for file in reached]
    if is_hidden(ctx, call, folder):
        endings = tuple(["/" + word.removeprefix("./") for word in pathspecs])
        unmatched = [ending for ending in endings if not any([path.endswith(ending) for path in paths])]
        return not unmatched and all([path.endswith(endings) for path in paths])
    return sorted(set([files.resolve(word, folder, follow = False) for word in pathspecs])) == paths

def _restore_basis(ctx, call, command, reached):
    takes_a_side = command.options.has("--ours --theirs -2 -3") and "conflict" in [file.state for file in reached]
    if not reached or command.options.has("-p --patch"):
        return ""
    if not takes_a_side and not _names_files(ctx, call, command, reached):
        return ""
    keeps_index = not git_operands(command)[0] and not command.options.has("-S --staged")
    edited = []
    for file in reached:
        if file.state == "conflict" and takes_a_side or file.state == "clean":
            continue
        if file.state == "missing" and not file.staged or file.state == "changed" and keeps_index and not file.unstaged:
            continue
        edited.append(file)
    if len(edited) > _MOST_EDITED:
        return ""
    for file in edited:
        if not checkpoint.only_edited(policy(ctx), session_tasks(ctx), file):
            return ""
    return "conflict" if takes_a_side else "own-edits" if edited else "clean"

def _is_recoverable(ctx, command, risk, reached):
    """A checkpoint holds files: no commit that a reset leaves behind, and nothing that is only in the index."""
    moves_the_branch = command.subcommand == "reset" and command.options.words[1:] not in ([], ["HEAD"])
    if moves_the_branch or command.options.has("-B -C --recurse-submodules"):
        return False
    lost = discarded(command, risk, reached)
    if [file for file in lost if file.staged and file.unstaged]:
        return False
    return _can_be_saved(ctx, [file.path for file in lost])

def _discard_basis(ctx, call, command, risk):
    looks_at_files = risk.signature in RESTORES and not ctx.settings.strict
    may_recover = ctx.settings.gate.scope == "unrecoverable" and ctx.mode_of("checkpoints") == "on"
    if not looks_at_files and not may_recover or any([_may_change_first(other) for other in _earlier(call, command)]):
        return ""
    reached = git_files(ctx, call, command, risk)
    if reached == None:
        return ""
    basis = _restore_basis(ctx, call, command, reached) if looks_at_files else ""
    return basis or ("recoverable" if may_recover and _is_recoverable(ctx, command, risk, reached) else "")

def basis_for(ctx, call, risk):
    """The basis on which every command behind a risk may pass, or ""."""
    if risk.signature not in DISCARDS and risk.signature not in ctx.settings.undo.tree_deletes:
        return ""
    judge = _discard_basis if risk.signature in DISCARDS else _delete_basis
    bases = [judge(ctx, call, command, risk) for command in commands_behind(ctx, call, risk)]
    if not bases or "" in bases:
        return ""
    return "recoverable" if "recoverable" in bases else bases[0]
