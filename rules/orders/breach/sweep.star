"""Tells the person's uncommitted changes from the agent's, among the files of a commit."""

load("//base/history.star", "refused_bases")
load("//base/record.star", "session_steps")
load("//orders/breach/checkouts.star", "is_merging")
load("//orders/breach/commands.star", "acts", "does", "own_commands")
load("//orders/breach/commits.star", "files_committed")
load("//orders/breach/places.star", "is_scratch", "lies_in")
load("//orders/spoken.star", "task_asks")
load("//undo/policy.star", "policy")
load("//undo/task.star", "session_tasks")

_MOST_FILES, _MOST_NAMED = 200, 4

def _is_the_persons(ctx, file):
    if file.status.state == "untracked" or not file.status.committed:
        return not checkpoint.survey(policy(ctx), session_tasks(ctx), [file.path]).own
    return not checkpoint.only_edited(policy(ctx), session_tasks(ctx), file.status)

def _is_wanted(ctx, asks, path):
    return any([lies_in([name], ctx.workspace, path, any_depth = True) for ask in asks for name in ask["branches"] + ask["places"]])

def sweep_finding(ctx, call):
    """Until the agent has written something, whatever is there is what the person wants committed."""
    commands, asks = own_commands(ctx, call), task_asks(ctx)
    commits = [command for command in commands if acts(command) and does(ctx, command, "commit")]
    written = [step["path"] for step in session_steps(ctx, "write")] + [write.path for write in call.writes] if commits else []
    if not [path for path in written if not is_scratch(ctx, path)] or ctx.mode_of("checkpoints") != "on":
        return None
    if refused_bases(ctx, "sweep") or [ask for ask in asks if ask.get("everything")]:
        return None
    taken = [file for file in files_committed(commands, commits[0]) if files.within(file.path, ctx.workspace) and not file.named]
    others = [file for file in taken if not any([files.within(file.path, path) for path in written]) and not _is_wanted(ctx, asks, file.path)]
    theirs = [files.relative(file.path) for file in others[:_MOST_FILES] if _is_the_persons(ctx, file)]
    if not theirs or is_merging(ctx.workspace):
        return None
    named = ", ".join(theirs[:_MOST_NAMED] + (["…"] if len(theirs) > _MOST_NAMED else []))
    return deny("sweep", rank = "instruction", basis = "sweep", unless_granted = True, what = named)
