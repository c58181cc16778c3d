"""Tells the person's uncommitted changes from the agent's, among the files of a commit."""

load("//base/history.star", "refused_bases")
load("//base/record.star", "session_steps", "session_tasks")
load("//conduct/secrets/writing.star", "is_being_ignored")
load("//orders/breach/checkouts.star", "is_merging")
load("//orders/breach/commands.star", "acts", "does", "own_commands")
load("//orders/breach/commits.star", "files_committed")
load("//orders/breach/lifting.star", "names_path", "places_of")
load("//orders/breach/places.star", "is_scratch")
load("//orders/describe.star", "some_of")
load("//orders/spoken.star", "task_asks")
load("//undo/changes.star", "is_sessions_own")
load("//undo/policy.star", "policy")

_MOST_FILES = 200

def _is_the_persons(ctx, file):
    """A script or a formatter that the agent ran, in any task of the session, may have changed it."""
    if not file.status.committed:
        return not is_sessions_own(ctx, file.path)
    return not checkpoint.only_edited(policy(ctx), session_tasks(ctx), file.status)

def _written(ctx, call):
    paths = [step["path"] for step in session_steps(ctx, "write")] + [write.path for write in call.writes]
    return [path for path in paths if not is_scratch(ctx, path)]

def sweep_finding(ctx, call):
    commands, asks = own_commands(ctx, call), task_asks(ctx)
    commits = [command for command in commands if acts(command) and does(ctx, command, "commit")]
    written = _written(ctx, call) if commits else []

    # Until the agent has written something, whatever is there is what the person wants committed.
    if not written or any([ask.get("everything") for ask in asks]) or refused_bases(ctx, "sweep"):
        return None
    if ctx.mode_of("checkpoints") != "on" or is_merging(ctx.workspace):
        return None
    wanted = [name for ask in asks if "@stage" in ask["runs"] for name in ask["names"]] + places_of(asks)
    others = [
        file
        for file in files_committed(commands, commits[0])
        if files.within(file.path, ctx.workspace) and not file.named
        if not any([files.within(file.path, path) for path in written])
    ]
    unwanted = [file for file in others[:_MOST_FILES] if not names_path(wanted, ctx.workspace, file.path)]
    taken = [file for file in unwanted if file.status.state != "untracked" or not is_being_ignored(call, file.path)]
    theirs = [file.path for file in taken if _is_the_persons(ctx, file)]
    if theirs:
        return deny("sweep", rank = "instruction", basis = "sweep", unless_granted = True, what = some_of(theirs))
    return None
