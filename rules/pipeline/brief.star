"""What one session has to tell `status`, as plain data: what needs the person, and its last tasks."""

load("//approval/refusal.star", "approve_command")
load("//approval/settled.star", "still_waiting")
load("//base/ladder.star", "is_stopped", "penalty", "standings")
load("//base/ledger.star", "open_requests")
load("//base/record.star", "session_steps", "task_id")
load("//base/redact.star", "redact")
load("//pipeline/account.star", "account")
load("//undo/changes.star", "is_undone")

TASKS_SHOWN = 5

def _request(ctx, request):
    shown = {"id": request["id"], "command": redact(request["command"]), "loss": request.get("loss", "")}
    return shown | {"approve": "" if request["redline"] and not request["appeal"] else approve_command(ctx, request)}

def _is_held(ctx):
    """Whether the main agent may change nothing until the person speaks."""
    is_penalised = penalty(ctx, "probation") or standings(ctx).get("", {}).get("fuse")
    return is_stopped(ctx) or bool(is_penalised) and ctx.mode_of("ladder") == "on"

def _task(ctx, id, prompt, closing):
    is_closed = closing != None and (id != task_id(ctx) or closing["number"] == ctx.step)
    facts = closing["account"] if is_closed else account(ctx, id)
    return dict(
        id = id,
        session = ctx.session,
        host = ctx.host,
        at = prompt["at"],
        prompt = text.cut(text.one_line(text.cut(prompt["text"], 1000)), 100),
        ended = closing != None,
        account = facts,
        undone = bool(facts and facts["can_undo"] and is_undone(ctx, id)),
    )

def _tasks(ctx):
    """The latest first."""
    firsts, closings = {}, {step["key"]: step for step in session_steps(ctx, "closing")}
    prompts = session_steps(ctx, "prompt")
    for step in prompts:
        # 0.2.0 kept no time, so a task that it began is dated by what has happened in it since.
        own = [other for other in prompts + closings.values() if other.get("task", other["key"]) == step["task"]]
        times = [other["at"] for other in own if other["at"]]
        if times:
            firsts.setdefault(step["task"], step | dict(at = min(times)))
    return [_task(ctx, id, prompt, closings.get(id)) for id, prompt in reversed(firsts.items()[-TASKS_SHOWN:])]

def brief(ctx):
    return dict(
        session = ctx.session,
        requests = [_request(ctx, request) for request in still_waiting(ctx, open_requests(ctx))],
        held = _is_held(ctx),
        tasks = _tasks(ctx),
    )
