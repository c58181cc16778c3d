"""The account of a task: what the guard saw it change, as plain data. The receipt, `status` and the log word it."""

load("//base/history.star", "files_written")
load("//base/record.star", "add_step", "task_id", "task_steps")
load("//pipeline/pushes.star", "task_pushes")
load("//undo/changes.star", "task_changes")

_is_plan_file = lazy("//base/plan.star", "is_plan_file")
_is_scratch = lazy("//casefile/evidence.star", "is_scratch")
_tests_since = lazy("//pipeline/tested.star", "tests_since")
_left_words = lazy("//undo/words.star", "left_words")

_NAMES_KEPT = 6

def _is_work(ctx, file, named):
    """Plans and scratch files are not, nor is what a build leaves in ignored folders."""
    if not files.within(file.path, ctx.workspace):
        return not (_is_scratch(ctx, file.path) or _is_plan_file(ctx, file.path))
    return not file.ignored or any([files.within(file.path, path) for path in named])

def _of_saved(ctx, saved, named):
    kept = [file for file in saved.files if _is_work(ctx, file, named)]
    added, removed = 0, 0
    for file in kept:
        added, removed = added + file.added, removed + file.removed
    uncovered = list(saved.uncovered) + [gap for gap in saved.gaps if files.within(ctx.workspace, gap.path)]
    return [file.path for file in kept], dict(
        added = added,
        removed = removed,
        commits = saved.commits,
        refs = [] if saved.commits else [name for name in saved.refs if name != "index"],
        uncovered = _left_words(ctx, uncovered) if uncovered else "",
        can_undo = True,
    )

def account(ctx, task):
    """None for a task that changed nothing. Of an earlier task, only what its checkpoints hold is known."""
    is_running = task == task_id(ctx)
    saved = task_changes(ctx, task)
    named = files_written(ctx) if is_running else []
    facts = dict(added = 0, removed = 0, commits = 0, refs = [], uncovered = "", can_undo = False)
    if saved:
        paths, facts = _of_saved(ctx, saved, named)
    else:
        paths = [path for path in named if files.within(path, ctx.workspace)]
    pushed = task_pushes(ctx) if is_running else []
    remarks = [said for f in extensions("receipt").values() for said in f(ctx, paths)] if is_running else []
    is_changed = bool(paths or facts["commits"] or facts["refs"])
    if not (is_changed or pushed or remarks):
        return None
    tests, check = _tests_since(ctx, paths, saved.changed_at if saved else {}) if is_running and paths else ("", "")
    return facts | dict(
        count = len(paths),
        files = [files.relative(path) for path in paths[:_NAMES_KEPT]],
        pushed = pushed,
        tests = tests,
        check = check,
        remarks = remarks,
        can_undo = facts["can_undo"] and is_changed,
    )

def close_account(ctx):
    """Enters the running task's account in the record. Returns it if it tells something new."""
    task, earlier = task_id(ctx), task_steps(ctx, "closing")
    facts = account(ctx, task)
    is_news = facts != (earlier[-1]["account"] if earlier else None)
    add_step(ctx, "closing", key = task, account = facts, is_news = is_news)
    return facts if is_news else None

def latest_news(ctx):
    """What close_account last returned."""
    closings = task_steps(ctx, "closing")
    return closings[-1]["account"] if closings and closings[-1]["is_news"] else None
