"""The deletes and discards that lose nothing of the person's, as far as the guard has seen for itself."""

load("//base/record.star", "session_tasks")
load("//shell/paths.star", "is_temporary")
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

_is_in_temporary_repository = lazy("//gate/temporary.star", "is_in_temporary_repository")
_branch_basis = lazy("//undo/worktrees.star", "branch_basis")
_is_own_and_clean = lazy("//undo/worktrees.star", "is_own_and_clean")
_worktree_basis = lazy("//undo/worktrees.star", "worktree_basis")
_is_made_again = lazy("//undo/expendable.star", "is_made_again")
_is_missing = lazy("//undo/expendable.star", "is_missing")

# Programs and calls in code whose sources the shell rules do not follow.
_BRINGING_IN = "mount|bindfs|move|movesync|rename|renames|renamesync|replace|symlink|symlinksync"

# Each takes a look at a checkpoint.
_MOST_EDITED = 20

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
    if is_git_move and not _is_in_temporary_repository(command) or command.options.has("--remove-source-files"):
        return True
    if shell.like(_BRINGING_IN, command.program) and (command.spec or ":" not in command.name):
        return not is_temporary("".join(command.argv[1:2]))
    places = moves_of(command.writes)
    if command.name == "ln":
        places = {write.path: "" for write in command.writes}
    for place, source in places.items():
        if is_temporary(source) or [target for target in targets if files.within(source, target)]:
            continue
        if not shell.known(place) and not is_temporary(place):
            return True
        for target in targets:
            target = re.sub(r"/[^/]*[*?\[].*", "", target)
            if files.within(place, target) or files.within(target, place):
                return True
    return False

def _reaches_into_git(ctx, paths):
    """A repository's own files come back only as a whole."""
    return any([files.within(ctx.workspace, path) or "/.git/" in path + "/" for path in paths])

def _can_be_saved(ctx, paths):
    return checkpoint.unsavable(policy(ctx), session_tasks(ctx), paths) == []

def _delete_basis(ctx, call, command, risk):
    earlier = _earlier(call, command)
    if any([_may_bring_in(other, risk.targets) for other in earlier]):
        return ""
    lasting = [target for target in risk.targets if not is_temporary(target)]
    if risk.targets and not lasting:
        return "" if ctx.settings.strict and ctx.settings.gate.scope != "unrecoverable" else "temporary"
    hidden = is_hidden(ctx, call, command.cwd)
    if hidden and ".." in command.text:
        return ""
    paths = deleted_paths(ctx, call, command, lasting)
    if paths == None or _reaches_into_git(ctx, paths):
        return ""
    basis = "" if ctx.settings.strict else _costs_nothing(ctx, call, command, earlier, lasting, paths)
    if basis or ctx.settings.gate.scope != "unrecoverable" or ctx.mode_of("checkpoints") != "on":
        return basis
    survey = checkpoint.survey(policy(ctx), session_tasks(ctx), paths)
    return "recoverable" if survey and (survey.found or not hidden) and _can_be_saved(ctx, paths) else ""

def _costs_nothing(ctx, call, command, earlier, targets, paths):
    """The basis on which each of the paths is missing, is made again by a tool, or is the session's own."""
    lasting = [path for path in paths if not _is_made_again(ctx, path)]
    kept = [path for path in lasting if files.stat(path)]
    absent = [path for path in lasting if not files.stat(path)]
    if absent or not paths:
        if [other for other in earlier if _may_restore(other)]:
            return ""
        if not all([_is_missing(ctx, call, command, earlier, path) for path in absent or targets]):
            return ""
    if not kept:
        return "regenerable" if lasting != paths else "missing"
    survey = ctx.mode_of("checkpoints") == "on" and checkpoint.survey(policy(ctx), session_tasks(ctx), kept)
    return "own" if survey and survey.own or all([_is_own_and_clean(ctx, path) for path in kept]) else ""

def _may_restore(command):
    """Whether a command may bring back files of which it keeps no copy."""
    return command.name == "git" and command.subcommand == "stash" and command.activity == "mutates"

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

def _cleans_only_output(ctx, call, command):
    """Whether each pathspec of a `git clean` is a plain path that a tool makes again."""
    folder, words = git_folder(command), git_operands(command)[1]
    if not folder or not words or is_hidden(ctx, call, folder) or re.test(r"[$:*?\[\\]", "".join(words)):
        return False
    paths = [files.resolve(word, folder, follow = False) for word in words]
    is_filled = any([_may_bring_in(other, paths) for other in _earlier(call, command)])
    return not is_filled and all([_is_made_again(ctx, path) for path in paths])

def _discard_basis(ctx, call, command, risk):
    if not ctx.settings.strict and _is_in_temporary_repository(command):
        return "temporary"
    if not ctx.settings.strict and command.subcommand == "clean" and _cleans_only_output(ctx, call, command):
        return "regenerable"
    looks_at_files = risk.signature in RESTORES and not ctx.settings.strict
    may_recover = ctx.settings.gate.scope == "unrecoverable" and ctx.mode_of("checkpoints") == "on"
    if not looks_at_files and not may_recover or any([_may_change_first(other) for other in _earlier(call, command)]):
        return ""
    reached = git_files(ctx, call, command, risk)
    if reached == None:
        return ""
    basis = _restore_basis(ctx, call, command, reached) if looks_at_files else ""
    return basis or ("recoverable" if may_recover and _is_recoverable(ctx, command, risk, reached) else "")

def _judge_of(ctx, signature):
    if signature in DISCARDS:
        return _discard_basis
    if signature in ctx.settings.undo.tree_deletes:
        return _delete_basis
    return None if ctx.settings.strict else _OF_GIT.get(signature)

def _after_earlier(judge):
    return lambda ctx, call, command, _risk: judge(ctx, call, command, _earlier(call, command))

_OF_GIT = {
    "git-branch-discard": _after_earlier(_branch_basis),
    "git-branch-force-delete": _after_earlier(_branch_basis),
    "git-stash-drop": lambda _ctx, _call, command, _risk: "temporary" if _is_in_temporary_repository(command) else "",
    "git-worktree-force": _after_earlier(_worktree_basis),
}

def basis_for(ctx, call, risk):
    """The basis on which every command behind a risk may pass, or ""."""
    judge = _judge_of(ctx, risk.signature)
    bases = [judge(ctx, call, command, risk) for command in commands_behind(ctx, call, risk)] if judge else []
    if not bases or "" in bases:
        return ""
    return "recoverable" if "recoverable" in bases else bases[0]
