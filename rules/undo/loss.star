"""What a request for a delete or a discard says would go."""

load("//base/record.star", "session_tasks")
load("//undo/policy.star", "policy")
load("//undo/risks.star", "commands_behind", "git_folder", "lost_paths")
load("//undo/words.star", "count_words", "left_words", "name_words", "short_list", "size_words")

def loss_of_paths(ctx, paths):
    """How many files and bytes, and which of them exist nowhere else."""
    loss = checkpoint.measure(policy(ctx), paths)
    if not loss or not loss.files:
        return ""
    count, size = count_words(ctx, loss.files), size_words(loss.bytes)
    amount = ctx.say("loss-amount" if loss.complete else "loss-at-least", files = count, size = size)
    if loss.refusal:
        return ctx.say("loss-unknown", amount = amount, refusal = text.cut(text.one_line(loss.refusal), 120))
    if not loss.unique:
        return ctx.say("loss-committed", amount = amount) if loss.complete else amount
    return ctx.say("loss-unique", amount = amount, count = len(loss.unique), names = name_words(ctx, loss.unique))

def _of_files(ctx, call, risk):
    paths = lost_paths(ctx, call, risk)
    line = loss_of_paths(ctx, paths) if paths else ""
    is_saving = ctx.mode_of("checkpoints") == "on"
    unsavable = line and is_saving and checkpoint.unsavable(policy(ctx), session_tasks(ctx), paths)
    unsavable = [item for item in unsavable or [] if item.why != "secret"]
    return ctx.say("loss-unsavable", loss = line, what = left_words(ctx, unsavable)) if unsavable else line

def _of_branches(ctx, folder, branches):
    shown = [branch for branch in branches[:ctx.settings.undo.names_shown] if shell.known(branch)]
    counts = [(branch, checkpoint.only_on(folder, branch)) for branch in shown]
    losses = [ctx.say("loss-commits", branch = branch, count = count) for branch, count in counts if count != None]
    return ", ".join(losses)

def _of_stashes(ctx, folder, words):
    stashes = checkpoint.stashes(folder) or []
    if words[0] == "drop":
        number = "".join(words[1:2]).removeprefix("stash@{").removesuffix("}") or "0"
        stashes = stashes[int(number):int(number) + 1] if number.isdigit() and len(number) < 6 else []
    names = list(set([name for stash in stashes for name in stash]))
    if not names:
        return ""
    shown = short_list(names, ctx.settings.undo.names_shown)
    return ctx.say("loss-stashed", files = count_words(ctx, len(names)), names = shown)

_OF_REFS = {"git-branch-discard": _of_branches, "git-branch-force-delete": _of_branches, "git-stash-drop": _of_stashes}

def loss_of(ctx, call, risk):
    if risk.redline:
        return ""  # Counting all of a disk would only delay the refusal.
    if risk.signature not in _OF_REFS:
        return _of_files(ctx, call, risk)
    for command in commands_behind(ctx, call, risk)[:1]:
        if git_folder(command):
            return _OF_REFS[risk.signature](ctx, git_folder(command), command.options.words[1:])
    return ""
