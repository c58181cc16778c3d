"""Takes a task's checkpoints, and saves what they leave out just before a call."""

load("//undo/policy.star", "policy")
load("//undo/targets.star", "commands_of", "guess_paths", "is_hidden", "moves_of", "targets_of")
load("//undo/task.star", "first_guess", "open_task", "task_prompt")

_tell_once = lazy("//base/notices.star", "tell_once")
_risks = lazy("//gate/risks.star", "risks")
_lost_paths = lazy("//undo/risks.star", "lost_paths")
_git_folder = lazy("//undo/risks.star", "git_folder")
_obstacle_words = lazy("//undo/words.star", "obstacle_words")
_left_words = lazy("//undo/words.star", "left_words")

# A call that names more is noted as if it named nothing.
_MOST_NAMED = 200

def _roots(ctx, call):
    """The workspace, and the other checkouts that the call runs in."""
    folders = [call.cwd]
    for command in commands_of(call):
        if command.activity in ("mutates", "runs"):
            folders.append(_git_folder(command) if command.name == "git" and command.options.has("-C") else command.cwd)
    elsewhere = [folder for folder in set(folders) if folder not in ("", ctx.workspace) and shell.known(folder)]
    roots = set([checkpoint.root(files.resolve(folder)) for folder in elsewhere])
    others = [root for root in roots if root and not files.within(ctx.workspace, root)]
    return [ctx.workspace] + others[:ctx.settings.undo.other_checkouts]

def _data_files(ctx, command):
    """A database that a program is given, with its journals."""
    words = [word for word in command.argv[1:] if shell.like(ctx.settings.undo.data_files, word) and shell.known(word)]
    if command.activity not in ("mutates", "runs") or not shell.known(command.cwd):
        return []
    paths = [files.resolve(word, command.cwd) for word in words]
    return [path + suffix for path in paths if files.stat(path) for suffix in ("", "-wal", "-shm")]

def _unpacks(ctx, command):
    return command.activity == "mutates" and shell.like(ctx.settings.undo.unpackers, command.name)

def _written(ctx, call):
    """Returns the paths that the call names, those that it may mean, and whether that is all."""
    named, guessed, complete = [], [], True
    pairs = [(None, write) for write in call.writes] if not call.shell else []
    for command in commands_of(call):
        pairs += [(command, write) for write in command.writes]
        guessed += _data_files(ctx, command)
        if _unpacks(ctx, command) and first_guess(ctx):
            guessed += checkpoint.left_out(policy(ctx), ctx.workspace) or []
    for command, write in pairs:
        paths = targets_of(ctx, call, write) if shell.known(write.path) or not command else None
        named += paths or []
        complete = complete and bool(paths) and not is_hidden(ctx, call, write.path)
        if paths == None and command and write.how in ("delete", "edit", "move") and "${mktemp." not in write.path:
            guessed += guess_paths(ctx, call, command, write.path)
            if first_guess(ctx):
                guessed += checkpoint.left_out(policy(ctx), ctx.workspace) or []
    return named, guessed, complete

def _destroyed(ctx, call, decision):
    """What the deletes and discards that the gate let through will take."""
    if not call.shell or not decision.remarked:
        return []
    return [path for risk in _risks(ctx, call) for path in _lost_paths(ctx, call, risk) or []]

def _info(ctx, call):
    return {"session": ctx.session, "prompt": task_prompt(ctx), "delegated": call.delegated}

def save_before(ctx, call, decision, entry):
    named, guessed, complete = _written(ctx, call)
    named = list(set(named + _destroyed(ctx, call, decision)))
    moves = moves_of(call.writes)
    for command in commands_of(call):
        moves |= moves_of(command.writes)
    entry = entry | {"paths": named[:_MOST_NAMED], "moves": moves}
    if entry["reach"] != "background" and (not complete or len(named) > _MOST_NAMED):
        entry["reach"] = "unknown"
    paths = named + guessed
    result = checkpoint.prepare(policy(ctx), open_task(ctx), _info(ctx, call), _roots(ctx, call), paths, entry)
    if result:
        _report(ctx, result, named)

def save_again(ctx, call, paths):
    """Makes sure that paths are saved, and returns what stands in the way, or ""."""
    result = checkpoint.prepare(policy(ctx), open_task(ctx), _info(ctx, call), [], paths)
    if not result:
        return ""
    left = [item for item in result.left if item.why in ("too-many", "unreadable")]
    return result.problem or (_left_words(ctx, left) if left else "")

def _report(ctx, result, named):
    task = open_task(ctx)
    for outcome in result.checkpoints:
        if not outcome.problem:
            ctx.audit("checkpoint", evidence = task, files = outcome.files, unsaved = outcome.unsaved)
            continue
        why = _obstacle_words(ctx, outcome.problem)
        ctx.audit("checkpoint-skipped", evidence = why, task = task)
        if outcome.problem != "git":  # `doctor` and `undo` say that.
            notice = ctx.say("no-checkpoint", root = outcome.root, why = why)
            _tell_once(ctx, notice, key = "no-checkpoint" + outcome.root)
    if result.problem:
        _tell_once(ctx, ctx.say("not-saved", what = result.problem), key = "not-saved")

    # The person approved the others knowing that they could not be saved.
    cut_short = [item for item in result.left if item.why == "too-many" and item.path in named]
    if cut_short:
        ctx.audit("checkpoint-skipped", evidence = _left_words(ctx, cut_short), task = task)
        _tell_once(ctx, ctx.say("not-saved", what = _left_words(ctx, cut_short)))

def finish(ctx, task, closing):
    """Notes what a task has changed. If that fails, `undo` works it out when it is asked."""
    checkpoint.finish(policy(ctx), task, closing = closing, retire = not closing)
