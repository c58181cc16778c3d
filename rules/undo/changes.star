"""What the steps have seen, for the other subjects."""

load("//base/record.star", "session_tasks", "task_id")
load("//undo/policy.star", "policy")

def task_changes(ctx, task = ""):
    """None, or struct(files, changed_at, commits, refs, uncovered, gaps, undone) for the task.

    Each file has path, how, added, removed and ignored. refs names what moved in git.
    At a stop, run after "checkpoints".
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

def is_sessions_own(ctx, path):
    """Whether the session's steps made all that is there."""
    return checkpoint.survey(policy(ctx), session_tasks(ctx), [path]).own

def is_undone(ctx, task):
    found = checkpoint.changes(policy(ctx), task)
    return bool(found and found.undone)
