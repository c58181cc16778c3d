"""What a call may change is saved before it runs, so that `focus-guard undo` can take it back.

A call that destroys is saved for before it is decided, and needs a yes if that fails.
"""

load("//undo/steps.star", "begin_passed_step", "begin_step", "cancel_step", "end_step", "give_up_steps")

_ask_about_gaps = lazy("//undo/unsavable.star", "ask_about_gaps")

def _may_change_files(ctx, call):
    """A subagent's own calls are heard, except on some hosts and in a Codex run."""
    if not call.delegates or call.guard_tool:
        return True
    return not (tables.get("host", ctx.host) or {}).get("hooks_in_subagents")

def _is_refused(ctx):
    return any([f.kind in ("deny", "violation", "approval") and f.mode == "on" for f in ctx.findings])

def _may_destroy(ctx, call):
    writers = [call] + [inner for command in call.commands for inner in command.inner]
    if any([write.how in ("delete", "overwrite", "move") for writer in writers for write in writer.writes]):
        return True
    names = [command.name for command in call.commands]
    return "rsync" in names or "truncate" in names or "ln" in names or any([f.get("signature") for f in ctx.findings])

def _save_first(ctx, call):
    if ctx.mode != "on" or _is_refused(ctx) or not _may_destroy(ctx, call):
        return None
    begun, destroys = begin_step(ctx, call)
    return _ask_about_gaps(ctx, call, begun, destroys) if begun and (begun.gaps or begun.failed) else None

def _before(ctx, call, decision):
    if decision.action == "deny":
        cancel_step(ctx)
    elif ctx.mode == "on" and _may_change_files(ctx, call):
        begin_passed_step(ctx, call)

def _after(ctx, call):
    end_step(ctx, call)

def _prompt(ctx, prompt):
    give_up_steps(ctx, "new-task" if prompt.new_task else "", tidy = prompt.new_task)

def _closing(ctx, _closing):
    give_up_steps(ctx, tidy = True)

def _interrupt(ctx, interrupt):
    give_up_steps(ctx, "declined" if interrupt.declined else "")

statute(
    "checkpoints",
    lite = True,
    needs_session = True,
    update = {
        "pre_tool:mutates|runs": _save_first,
        "post_tool:mutates|runs|delegates": _after,
        "prompt:human": _prompt,
        "stop": _closing,
        "interrupt": _interrupt,
    },
    commit = {"pre_tool:mutates|runs|delegates": _before},
)
