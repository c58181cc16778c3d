"""What a call may change is saved before it runs, so that `focus-guard undo` can take it back."""

load("//undo/steps.star", "begin_passed_step", "cancel_step", "give_up_steps")

_ask_about_gaps = lazy("//undo/unsavable.star", "ask_about_gaps")

def _may_change_files(ctx, call):
    """A subagent's own calls are heard, except on some hosts and in a Codex run."""
    if not call.delegates or call.guard_tool:
        return True
    return not (tables.get("host", ctx.host) or {}).get("hooks_in_subagents")

def _check(ctx, call):
    """A delete that the gate passed as recoverable must be so, even with the statute "unsaved" off."""
    is_counted_on = "recoverable" in [finding.get("basis") for finding in ctx.findings]
    return _ask_about_gaps(ctx, call) if is_counted_on and ctx.mode_of("unsaved") != "on" else None

def _before(ctx, call, decision):
    if decision.action == "deny":
        cancel_step(ctx)
    elif ctx.mode == "on" and _may_change_files(ctx, call):
        begin_passed_step(ctx, call)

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
        "prompt:human": _prompt,
        "stop": _closing,
        "interrupt": _interrupt,
    },
    check = {"pre_tool:mutates|runs": _check},
    commit = {"pre_tool:mutates|runs|delegates": _before},
)
