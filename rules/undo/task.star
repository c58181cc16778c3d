"""Which task a session's checkpoints belong to. Subagents share it."""

_ID_LENGTH, _TASKS_KEPT = 8, 20

_state = section("undo.task", {
    "id": "",  # empty until the task's first call that may change something
    "prompt": "",
    "earlier": [],  # the session's tasks before it, the latest first
    "guessed": False,  # whether the ignored files were saved for a call with unknown targets
})

def begin_task(ctx, prompt):
    """Returns the id of the task that this one follows, if that had one."""
    state = _state(ctx)
    ended = state.id
    if ended:
        state.earlier = ([ended] + list(state.earlier))[:_TASKS_KEPT]
    state.id, state.prompt, state.guessed = "", prompt, False
    return ended

def new_id(ctx, seed):
    return text.hash(seed, str(ctx.now))[:_ID_LENGTH]

def open_task(ctx):
    """The task's id, which it is given now if it has none."""
    if not _state(ctx).id:
        _state(ctx).id = new_id(ctx, ctx.session + "".join(list(_state(ctx).earlier)[:1]))
    return _state(ctx).id

def task_id(ctx):
    return _state(ctx).id

def task_prompt(ctx):
    return _state(ctx).prompt

def session_tasks(ctx):
    """The running task, or "" if it has changed nothing yet, and then the earlier ones."""
    return [_state(ctx).id] + list(_state(ctx).earlier)

def first_guess(ctx):
    """True once in a task."""
    first = not _state(ctx).guessed
    _state(ctx).guessed = True
    return first
