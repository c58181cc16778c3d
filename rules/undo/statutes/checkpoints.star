"""Before a task changes anything the workspace is saved, so that `focus-guard undo` can take the task back."""

load("//undo/task.star", "begin_task", "open_task", "task_id")

_is_hidden = lazy("//undo/targets.star", "is_hidden")
_redact = lazy("//base/redact.star", "redact")
_save_before = lazy("//undo/saving.star", "save_before")
_finish = lazy("//undo/saving.star", "finish")

def _key(ctx, call):
    return text.hash(ctx.agent, call.tool, call.command or call.target)

def _may_change_files(ctx, call):
    """A subagent's own calls are heard, except on some hosts and in a Codex run."""
    if not call.delegates or call.guard_tool:
        return True
    return not (tables.get("host", ctx.host) or {}).get("hooks_in_subagents")

def _leaves_a_job(call):
    if call.args.get("run_in_background") or call.args.get("is_background"):
        return True
    words = call.command.split() if "&" in call.command else []
    return any([word.endswith("&") and not word.endswith(("&&", "|&")) for word in words])

def _is_plain(ctx, call):
    """Whether the call works in the workspace, on files that it spells out or on none, as most do."""
    if call.cwd != ctx.workspace or call.shell and call.writes and _is_hidden(ctx, call, call.cwd):
        return False
    for write in call.writes:
        if write.how in ("delete", "move") or not shell.known(write.path):
            return False
    for command in call.commands:
        if command.cwd != call.cwd or "-C" in command.argv or [inner for inner in command.inner if inner.writes]:
            return False
        if shell.like(ctx.settings.undo.data_files, command.argv):
            return False
    return True

def _reach(call):
    """What the call may change besides its targets, if those are all known."""
    if _leaves_a_job(call):
        return "background"
    if not call.writes:
        return "unknown"
    for command in call.commands:
        if command.activity in ("mutates", "runs") and (command.inner or not command.writes):
            return "unknown"
    return "brief" if call.shell else "named"

def _before(ctx, call, decision):
    if ctx.mode != "on" or decision.action == "deny" or not _may_change_files(ctx, call):
        return
    entry = {"key": _key(ctx, call), "reach": _reach(call), "paths": [write.path for write in call.writes], "moves": {}}

    # A task's later calls mostly need no more than a note of their time.
    if decision.remarked or not _is_plain(ctx, call) or not checkpoint.enter(open_task(ctx), [ctx.workspace], entry):
        _save_before(ctx, call, decision, entry)

def _after(ctx, call):
    if task_id(ctx):
        checkpoint.leave(task_id(ctx), _key(ctx, call))

def _prompt(ctx, prompt):
    words = ""
    if ctx.mode == "on" and not prompt.delegated:  # Nothing of a Codex run's task is stored.
        words = text.cut(text.one_line(_redact(prompt.text)), ctx.settings.undo.prompt_length)
    ended = begin_task(ctx, words)
    if ended:
        _finish(ctx, ended, closing = False)

def _closing(ctx, _closing, _decision):
    if task_id(ctx):
        _finish(ctx, task_id(ctx), closing = True)

statute(
    "checkpoints",
    lite = True,
    needs_session = True,
    update = {"prompt:new_task": _prompt, "post_tool:mutates|runs|delegates": _after},
    commit = {"pre_tool:mutates|runs|delegates": _before, "stop": _closing},
)
