"""Which tasks and steps are a session's. Subagents share them."""

load("//base/record.star", "earlier_tasks", "task_id")

def session_tasks(ctx):
    """The running task, and then the earlier ones."""
    return [task_id(ctx)] + earlier_tasks(ctx)
