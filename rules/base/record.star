"""The one record of a session's tasks, which subagents share with the root agent.

A task starts at a human prompt that is not a ruling. What happens in it is a step: a dict with a "number", which orders
all the session's steps, the "agent", the time "at", and the facts of its kind. Whoever adds a step redacts it first.
ctx.step is the latest number, which each audit record carries.
"""

_tasks_of_0_2 = lazy("//base/record_0_2.star", "tasks_of_0_2")
_steps_of_0_2 = lazy("//base/record_0_2.star", "steps_of_0_2")

_ID_LENGTH, _TASKS_KEPT = 8, 20

_head = section("record", {
    "task": "",
    "earlier": [],  # the tasks before it, the latest first
    "first": 0,  # the number at which the task starts
    "inherits": False,  # the session began under a release that kept no record
})

# Each kind is stored apart, so that a common one neither pushes out a rare one nor slows its readers.
_STEPS = {
    "prompt": store("record.prompts", limit = 32),  # task, text; authorising, the lines of a long one that give leave
    "command": store("record.commands", limit = 100),  # command, failed; acts, if it did more than look; ran_ms
    "write": store("record.writes", limit = 384),  # path; named by a call that succeeded; changed, for checks
    "check": store("record.checks", limit = 128),  # see conduct/checks/record.star
    "deed": store("record.deeds", limit = 8),  # the last of each sort; see conduct/checks/deeds.star
    "hook": store("record.hooks", limit = 1),  # failed, the command that a git hook stopped
    "push": store("record.pushes", limit = 32),  # to, a branch or a tag
    "refusal": store("record.refusals", limit = 64),  # statute, bases; request, which would lift it
    "offer": store("record.offers", limit = 8),  # leave, which a yes would give; see conduct/weakened/asked.star
    "order": store("record.orders", limit = 32),  # cited, target: an instruction that the agent insisted on breaking
    "closing": store("record.closings", limit = _TASKS_KEPT),  # see pipeline/account.star
}

def _first_id(ctx):
    return text.hash(ctx.session)[:_ID_LENGTH]

def _is_task_of_0_2(ctx):
    return not _head(ctx).task and ctx.chain.startswith("T")

def task_id(ctx):
    """Names the task in the audit log, in its checkpoints, and to the person."""
    return _head(ctx).task or _first_id(ctx)

def session_tasks(ctx):
    """The ids of the running task and of the earlier ones, the latest first."""
    return [task_id(ctx)] + (_tasks_of_0_2(ctx) if _is_task_of_0_2(ctx) else list(_head(ctx).earlier))

def start_task(ctx):
    head, ended = _head(ctx), task_id(ctx)
    head.inherits = head.inherits or _is_task_of_0_2(ctx)
    head.earlier = session_tasks(ctx)[:_TASKS_KEPT]
    head.task, head.first = text.hash(ended, str(ctx.now))[:_ID_LENGTH], ctx.step + 1

def add_step(ctx, kind, key = "", **facts):
    """With a key, the step takes the place of the last one that had it, and keeps the facts that it does not give."""
    kept = _STEPS[kind](ctx)
    ctx.step += 1
    earlier = kept.get(key, {}) if key else {}
    key = key or str(ctx.step)
    kept.put(key, earlier | facts | dict(key = key, number = ctx.step, agent = ctx.agent, at = ctx.now))

def drop_step(ctx, kind, step):
    _STEPS[kind](ctx).delete(step["key"])

def session_steps(ctx, kind):
    """The latest steps of a kind, oldest first."""
    head, kept = _head(ctx), dict(_STEPS[kind](ctx).items())
    inherited = _steps_of_0_2(ctx, kind, _first_id(ctx)) if head.inherits or not head.task else []
    merged = {step["key"]: step | kept.get(step["key"], {}) for step in inherited}
    return sorted((kept | merged).values(), key = lambda step: step["number"])

def task_steps(ctx, kind):
    """Those of this task."""
    first = _head(ctx).first
    return [step for step in session_steps(ctx, kind) if not first or step["number"] >= first]
