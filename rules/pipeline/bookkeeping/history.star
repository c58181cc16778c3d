"""Bookkeeping: what was asked, run and written in this task, for rules to read."""

load("//base/history.star", "begin_history", "note_call", "note_prompt")

def _prompt(ctx, prompt):
    if prompt.new_task:
        begin_history(ctx)
    note_prompt(ctx, prompt.text)

def _completed(ctx, call):
    if not call.delegated:  # Nothing of a Codex run is stored.
        note_call(ctx, call)

statute("history", core = True, update = {"prompt:human": _prompt, "post_tool:shell|writes": _completed})
