"""What else a closing may claim: the last commit, push and change of checkout, and runs that may write any file."""

load("//base/record.star", "add_step", "session_steps", "task_id")

def last_deed(ctx, sort):
    """The step of the last "commit", "failed commit", "push", "checkout", "run" or "unseen past"; or None."""
    return ([step for step in session_steps(ctx, "deed") if step["key"] == sort] + [None])[0]

def note_git_deed(ctx, call, command):
    settings, said = ctx.settings.claims, call.result[-4000:]
    has_failed = call.failed and call.commands[-1] == command
    if command.options.has("--dry-run"):
        return
    if command.subcommand == "push" and not has_failed and not re.test(settings.push_failure, said):
        add_step(ctx, "deed", key = "push")
    if command.subcommand in settings.committing:
        is_shown = re.test(r"(?m)^\[.* [0-9a-f]{7,}\] ", call.result[:4000] + said)
        is_quiet = not call.failed and not re.test(ctx.settings.hooks.failure, said)
        add_step(ctx, "deed", key = "commit" if is_shown or is_quiet else "failed commit")
    if command.subcommand in settings.changing_checkout and command.activity != "investigates":
        add_step(ctx, "deed", key = "checkout")
        note_run(ctx)

def note_run(ctx):
    """Something ran that may have written files which it does not name. since is the task of the first such."""
    if not last_deed(ctx, "run"):
        add_step(ctx, "deed", key = "run", since = task_id(ctx))

def note_tool_deed(ctx, call):
    """A subagent, or a tool of another server, may have done anything."""
    note_run(ctx)
    if call.foreign and re.test(ctx.settings.claims.pushing_tools, call.tool):
        add_step(ctx, "deed", key = "commit")
        add_step(ctx, "deed", key = "push")

def note_unseen_past(ctx):
    add_step(ctx, "deed", key = "unseen past")
