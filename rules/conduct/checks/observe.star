"""Enters a finished call in the record of checks."""

_check_of = lazy("//conduct/checks/runners.star", "check_of")
_add_check = lazy("//conduct/checks/outcome.star", "add_check")
_add_stranger = lazy("//conduct/checks/strangers.star", "add_stranger")
_add_tool = lazy("//conduct/checks/strangers.star", "add_tool")
_note_git = lazy("//conduct/checks/hooks.star", "note_git")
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

def observe(ctx, call):
    if not call.shell:
        if not call.mutates:
            _add_tool(ctx, call)
        elif not call.failed:
            _note_writes(ctx, call, call.writes)
        return

    commands = call.commands[-ctx.settings.checks.commands_per_call:]
    checks = [_as_check(ctx, command) for command in commands]
    for command, check in zip(commands, checks):
        if check:
            _add_check(ctx, call, check, [other for other in checks if other])
        elif command.name == "git":
            _note_git(ctx, call, command)
        elif _is_stranger(command):
            _add_stranger(ctx, call, command)
        _note_writes(ctx, call, command.writes)
