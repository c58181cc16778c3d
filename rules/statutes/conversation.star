"""Starts an audit chain for each session and task, and follows the person's language."""

def _start(ctx, _):
    if not ctx.chain:
        ctx.chain = "S" + text.base36(ctx.now)

def _prompt(ctx, prompt):
    # A bare "y" or "ok" is typed in any language.
    if text.has_han(prompt.text):
        ctx.language = "zh"
    elif prompt.new_task and " " in prompt.text.strip():
        ctx.language = "en"

    if prompt.new_task:
        chain = "T" + text.base36(ctx.now)
        ctx.chain = chain + "x" if ctx.chain.startswith(chain) else chain
        ctx.audit("reset-fired", evidence = text.one_line(text.cut(prompt.text, 1000)))

statute("conversation", core = True, order = 1, update = {"session_start": _start, "prompt:human": _prompt})
