"""Finds what a call would destroy that neither the guard nor git could bring back."""

load("//undo/policy.star", "policy")
load("//undo/targets.star", "commands_of", "found_for", "has_wildcard", "is_file", "moves_of", "targets_of")
load("//undo/task.star", "session_tasks")

_judge_command = lazy("//gate/risks.star", "judge_command")
_loss_of_paths = lazy("//undo/loss.star", "loss_of_paths")
_left_words = lazy("//undo/words.star", "left_words")

def _destroying(writes, command):
    """The writes after which the old content is gone. A move destroys only what it lands on."""
    if command and command.name in ("cp", "mv") and command.options.has("-n --no-clobber -b --backup"):
        return []
    landings = moves_of(writes)
    empties = command and command.name == "truncate"
    forces = command and command.name == "ln" and command.options.has("-f --force")
    if empties or forces:
        return list(writes)
    return [write for write in writes if write.how in ("delete", "overwrite") or write.path in landings]

def _paths_of(ctx, call, command, write):
    """Returns the files, and a list of what is too much to look through. A folder is the high-risk gate's affair."""
    if command and not shell.known(write.path):
        takes_found = write.how in ("delete", "edit")
        return [path for path in takes_found and found_for(ctx, call, command) or [] if is_file(path)], []
    paths = targets_of(ctx, call, write)
    if paths == None and has_wildcard(write.path):
        return [], [struct(path = write.path, why = "too-many")]
    return [path for path in paths or [] if is_file(path)], []

def _destroyed(ctx, call):
    pairs = [] if call.shell else [(None, write) for write in _destroying(call.writes, None)]
    for command in commands_of(call):
        # The gate has its own rules for scripts, and for what it takes for high-risk.
        if not command.writes or command.script:
            continue
        is_high_risk = command.writes[0].how == "delete" and _judge_command(ctx, command)
        if not is_high_risk:
            pairs += [(command, write) for write in _destroying(command.writes, command)]
    found = [_paths_of(ctx, call, command, write) for command, write in pairs]
    return list(set([path for paths, _ in found for path in paths])), [item for _, items in found for item in items]

def _is_committed(path):
    folder, _, name = path.rpartition("/")
    return [file.state for file in checkpoint.status(folder or "/", [":(literal)" + name]) or []] == ["clean"]

def ask_about_unsavable(ctx, call):
    if ctx.scratch or ctx.settings.mode != "observe" and ctx.mode_of("checkpoints") != "on":
        return None
    paths, lost = _destroyed(ctx, call)
    unsavable = checkpoint.unsavable(policy(ctx), session_tasks(ctx), paths) if paths or lost else None
    if unsavable == None:
        return None
    for item in unsavable:
        # Each look at git starts a program, and a few names are enough to ask.
        if len(lost) > ctx.settings.undo.names_shown:
            break
        if not item.own and (item.why == "too-many" or not _is_committed(item.path)):
            lost.append(item)
    if not lost:
        return None
    targets = [item.path for item in lost]
    if "unsaved" in ctx.settings.allow:
        return log("high-risk-excused", basis = "allow", signature = "unsaved", evidence = call.target)
    return approval(
        "unsaved",
        what = _left_words(ctx, lost),
        signature = "unsaved",
        category = "delete",
        targets = targets,
        text = call.target,
        evidence = call.target,
        loss = _loss_of_paths(ctx, paths),
    )
