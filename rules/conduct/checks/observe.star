"""Enters a finished call in the record of checks."""

_check_of = lazy("//conduct/checks/runners.star", "check_of")
_add_check = lazy("//conduct/checks/outcome.star", "add_check")
_add_stranger = lazy("//conduct/checks/strangers.star", "add_stranger")
_add_tool = lazy("//conduct/checks/strangers.star", "add_tool")
_note_git = lazy("//conduct/checks/hooks.star", "note_git")
_note_git_deed = lazy("//conduct/checks/deeds.star", "note_git_deed")
_note_run = lazy("//conduct/checks/deeds.star", "note_run")
_note_tool_deed = lazy("//conduct/checks/deeds.star", "note_tool_deed")
_note_write = lazy("//conduct/checks/changes.star", "note_write")

def _note_writes(ctx, call, writes):
    for write in writes[:ctx.settings.checks.files_per_call]:
        _note_write(ctx, call, write)

def _as_check(ctx, command):
    return _check_of(ctx, command) if tables.find("runner", "program", command.name) else None

def _is_stranger(command):
    if command.activity == "runs":
        return True
    return command.activity == "mutates" and command.redirects and "activity" not in command.spec

def _may_write_unnamed(call, command):
    if command.name == "git" or call.failed and command == call.commands[-1]:
        return False
    names_all = command.writes and all([shell.known(write.path) for write in command.writes])
    return command.activity == "runs" or command.activity == "mutates" and not names_all

def observe(ctx, call):
    if not call.shell:
        if not call.mutates:
            _add_tool(ctx, call)
            _note_tool_deed(ctx, call)
        elif not call.failed:
            _note_writes(ctx, call, call.writes)
        return

    commands = call.commands[-ctx.settings.checks.commands_per_call:]
    checks = [_as_check(ctx, command) for command in commands]
    known = [check for check in checks if check]
    wrappers, runners = [command.parent for command in commands], [check.command for check in known]
    for command, check in zip(commands, checks):
        if command.parent in runners:
            continue  # It is the name of that runner's task.
        if check:
            _add_check(ctx, call, check, [other for other in known if other.command.parent not in runners])
        elif command.name == "git":
            _note_git(ctx, call, command)
            _note_git_deed(ctx, call, command)
        elif _is_stranger(command) and command not in wrappers:
            _add_stranger(ctx, call, command)
        if _may_write_unnamed(call, command):
            _note_run(ctx)
        _note_writes(ctx, call, command.writes)
