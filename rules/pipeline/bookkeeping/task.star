"""Bookkeeping: when a task starts, and what has happened in it."""

load("//base/refused.star", "forget_refusals", "note_refusal")
load("//base/task.star", "add_to_transcript", "begin_task", "count_call", "note_investigation", "pardon")

_is_report = lazy("//delegation/reports.star", "is_report")
_report_in_notice = lazy("//delegation/reports.star", "report_in_notice")

# Of what a call writes, only the start is kept as evidence.
_WRITTEN_KEPT = 20000

def _prompt(ctx, prompt):
    if prompt.human:
        forget_refusals(ctx)
    if prompt.new_task:
        begin_task(ctx, is_audit = bool(text.first_of(prompt.text, ctx.settings.task_words.audit)))
    elif not prompt.human and not ctx.agent:
        add_to_transcript(ctx, prompt.text)  # A notice brings a background job's result.
        if _report_in_notice(ctx, prompt) != None:
            _heard_report(ctx, prompt.text)
    if prompt.ruling == "pardon":
        pardon(ctx)
        ctx.audit("mercy-granted", evidence = prompt.text, level = "PARDON", pardon = True)

def _heard_report(ctx, report):
    """A subagent's investigation counts as the main agent's."""
    note_investigation(ctx, "", text.hash(report)[:8])

def _as_evidence(ctx, call):
    paths = " ".join([file.path for file in list(call.reads) + list(call.writes)])
    lines = [call.target, paths] + ["$ " + " ".join(command.argv) for command in call.commands] + [call.result]
    if not ctx.settings.strict:
        lines += [text.cut(write.content, _WRITTEN_KEPT) for write in call.writes[:10] if write.content]
    return "\n".join(lines)

def _completed(ctx, call):
    is_private = call.guard_tool or call.delegated  # Nothing of a Codex run is stored.
    if (call.result or not call.neutral) and not is_private:
        add_to_transcript(ctx, _as_evidence(ctx, call))
    if call.neutral:
        return
    forget_refusals(ctx)
    count_call(ctx, call)
    if call.delegates and not call.failed and not ctx.agent and (call.guard_tool or _is_report(ctx, call)):
        _heard_report(ctx, call.result)

def _child_closed(ctx, closing):
    if not closing.delegated:
        add_to_transcript(ctx, closing.text)
        _heard_report(ctx, closing.text)

def _refused(ctx, call, decision):
    if decision.action == "deny":
        note_refusal(ctx, call)

statute(
    "task",
    core = True,
    after = ["budget"],  # budget judges a call by what came before it
    update = {"prompt": _prompt, "post_tool": _completed, "subagent_stop:has_text": _child_closed},
    commit = {"pre_tool:winner": _refused},
)
