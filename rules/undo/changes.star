"""What the steps have seen, for the other subjects."""

load("//base/record.star", "task_id")
load("//undo/policy.star", "policy")
load("//undo/steps.star", "end_step")

def task_changes(ctx, task = ""):
    """None, or struct(files, changed_at, commits, refs, uncovered, gaps, undone) for the task.

    Each file has path, how, added, removed and ignored. refs names what moved in git. At a stop, run after "checkpoints".
    """
    found = checkpoint.changes(policy(ctx), task or task_id(ctx), count_bytes = ctx.settings.undo.count_bytes)
    if not found:
        return None
    return struct(
        files = [file for file in found.files if not file.folder],
        changed_at = found.changed_at,
        commits = found.commits,
        refs = found.refs,
        uncovered = found.uncovered,
        gaps = found.gaps,
        undone = found.undone,
    )

def is_undone(ctx, task):
    found = checkpoint.changes(policy(ctx), task)
    return bool(found and found.undone)

def step_changes(ctx, call):
    """Each struct(path, how, named, ignored) that changed while a call ran. Run after "checkpoints", at its result."""
    if ctx.mode_of("checkpoints") != "on" or not (call.mutates or call.runs or call.delegates):
        return []
    return [change for change in end_step(ctx, call) if not change.folder]

def dirty_before(ctx, paths):
    """Those of the paths that held uncommitted work when the task first changed them. It starts git."""
    return checkpoint.was_dirty(policy(ctx), task_id(ctx), paths) or []
