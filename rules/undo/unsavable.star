"""Asks before a call destroys a secret, or what could not be saved first."""

load("//base/record.star", "session_tasks")
load("//undo/policy.star", "policy")
load("//undo/steps.star", "begin_step")
load("//undo/targets.star", "commands_of", "destroying", "found_for", "has_wildcard", "is_file", "targets_of")

_judge_command = lazy("//gate/risks.star", "judge_command")
_loss_of_paths = lazy("//undo/loss.star", "loss_of_paths")
_left_words = lazy("//undo/words.star", "left_words")
_name_words = lazy("//undo/words.star", "name_words")

_MOST_TARGETS = 20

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
    pairs = [] if call.shell else [(None, write) for write in destroying(call.writes, None)]
    for command in commands_of(call):
        # The gate has its own rules for scripts, and for what it takes for high-risk.
        if not command.writes or command.script:
            continue
        is_high_risk = command.writes[0].how == "delete" and _judge_command(ctx, command)
        if not is_high_risk:
            pairs += [(command, write) for write in destroying(command.writes, command)]
    found = [_paths_of(ctx, call, command, write) for command, write in pairs]
    return list(set([path for paths, _ in found for path in paths])), [item for _, items in found for item in items]

def _is_committed(path):
    folder, _, name = path.rpartition("/")
    return [file.state for file in checkpoint.status(folder or "/", [":(literal)" + name]) or []] == ["clean"]

def _ask_about_unsavable(ctx, call):
    """What can be told without saving, from names and sizes."""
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
    if all([item.why == "secret" for item in lost]):
        return _ask(ctx, call, "secret-lost", _name_words(ctx, [item.path for item in lost]), lost, paths)
    return _ask(ctx, call, "unsaved", _left_words(ctx, lost), lost, paths)

def ask_about_gaps(ctx, call):
    """Saves for the call now. If it is refused after all, its step is cancelled."""
    is_refused = any([f.kind in ("deny", "violation", "approval") and f.mode == "on" for f in ctx.findings])
    begun = begin_step(ctx, call) if ctx.mode_of("checkpoints") == "on" and not is_refused else None
    if not begun or not begun.lost:
        return None
    what = _left_words(ctx, begun.lost) + (": " + begun.problem if begun.problem else "")
    return _ask(ctx, call, "unsaved", what, begun.lost, [item.path for item in begun.lost])

def ask_before_destroying(ctx, call):
    return _ask_about_unsavable(ctx, call) or ask_about_gaps(ctx, call)

def _ask(ctx, call, message, what, lost, paths):
    if "unsaved" in ctx.settings.allow:
        return log("high-risk-excused", basis = "allow", signature = "unsaved", evidence = call.target)
    return approval(
        message,
        what = what,
        signature = "unsaved",
        category = "delete",
        targets = [item.path for item in lost[:_MOST_TARGETS]],
        text = call.target,
        evidence = call.target,
        loss = _loss_of_paths(ctx, paths),
    )
