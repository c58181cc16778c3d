"""Opens and closes the step of a call that may change files."""

load("//base/history.star", "task_prompt")
load("//base/record.star", "task_id")
load("//undo/policy.star", "limits", "policy")

_broad_call = lazy("//undo/saving.star", "broad_call")
_report = lazy("//undo/saving.star", "report")

def _key(ctx, call):
    return text.hash(ctx.agent, call.tool, call.command or call.target)

def _is_one_plain_write(call):
    if call.shell or len(call.writes) != 1:
        return False
    return call.writes[0].how in ("overwrite", "edit", "append")

def begin_step(ctx, call):
    """Saves what the call may change. Returns what checkpoint.begin does."""
    title = call.tool if call.delegated or call.target == call.tool else call.tool + " " + call.target
    entry = {"id": call.id, "key": _key(ctx, call), "title": title}
    if not call.shell:
        entry["writes"] = {write.path: write.content for write in call.writes if write.content}
    if _is_one_plain_write(call):
        entry["paths"] = [call.writes[0].path]
        entry["destroys"] = entry["paths"] if call.writes[0].how == "overwrite" else []
    else:
        entry |= _broad_call(ctx, call)
    prompt = "" if call.delegated else task_prompt(ctx)  # Nothing of a Codex run's task is stored.
    prompt = text.cut(text.one_line(text.cut(prompt, 1000)), ctx.settings.undo.prompt_length)
    info = {"session": ctx.session, "prompt": prompt, "delegated": call.delegated}
    return checkpoint.begin(policy(ctx) if entry.get("unlinks") else limits(ctx), task_id(ctx), info, entry)

def begin_passed_step(ctx, call):
    begun = begin_step(ctx, call)
    if begun and begun.first:
        ctx.audit("checkpoint", evidence = task_id(ctx))
    if begun and (begun.gaps or begun.problem):
        _report(ctx, call, begun)

def cancel_step(ctx):
    checkpoint.cancel(task_id(ctx))

def end_step(ctx, call):
    ran_ms = getattr(call, "ran_ms", 0)
    within_ms = ran_ms and ran_ms + ctx.settings.undo.result_seconds * 1000
    checkpoint.end(limits(ctx), ctx.session, call.id, _key(ctx, call), within_ms)

def give_up_steps(ctx, cause = "", tidy = False):
    """If this fails they stay open, and claim no more for that."""
    checkpoint.lapse(policy(ctx), ctx.session, task_id(ctx), cause = cause, tidy = tidy)
