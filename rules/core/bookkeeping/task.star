"""Bookkeeping: when a task starts, and what has happened in it."""

load("//core/task.star", "is_evidence", "task", "transcript")

def _prompt(ctx, prompt):
    if prompt.new_task:
        task.reset(ctx)
        transcript(ctx).clear()
        task(ctx).is_audit = bool(text.first_of(prompt.text, ctx.settings.task_words.audit))
    elif not prompt.human and not ctx.agent:
        transcript(ctx).append(prompt.text)  # A notice brings a background job's result.

def _completed(ctx, call):
    if (call.result or not call.neutral) and not call.guard_tool and not call.delegated:  # Nothing of a Codex run is stored.
        commands = "".join(["\n$ " + " ".join(command.argv) for command in call.commands])
        transcript(ctx).append("%s\n%s%s\n%s" % (call.target, " ".join([file.path for file in list(call.reads) + list(call.writes)]), commands, call.result))
    if call.neutral:
        return
    state = task(ctx)
    state.calls += 1
    if is_evidence(call):
        state.investigated = True
    if is_evidence(call) or call.investigates:  # A failed look pays too, or it could be repeated for ever.
        state.owed_reads = max(0, state.owed_reads - 1)

# After the statutes that judge a call by what came before it.
statute("task", after = ["budget", "hygiene"], core = True, update = {"prompt": _prompt, "post_tool": _completed})
