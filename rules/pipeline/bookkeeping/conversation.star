"""Bookkeeping: starts each task, and an audit chain for it and for the session, and follows the person's language."""

load("//base/language.star", "is_chinese")
load("//base/record.star", "start_task", "task_id")

def _start(ctx, _):
    if not ctx.chain:
        ctx.chain = "S" + text.base36(ctx.now)

def _prompt(ctx, prompt):
    # A bare "y" or "ok" is typed in any language.
    if is_chinese(prompt.text):
        ctx.language = "zh"
    elif prompt.new_task and " " in prompt.text.strip():
        ctx.language = "en"

    if prompt.new_task:
        start_task(ctx)
        ctx.chain = "T" + task_id(ctx)
        ctx.audit("reset-fired", evidence = text.one_line(text.cut(prompt.text, 1000)))

statute("conversation", core = True, update = {"session_start": _start, "prompt:human": _prompt})
