"""A command that cannot work in this shell or on this system is refused with the spelling that does."""

_check_commands = lazy("//environment/cannot_work.star", "check_commands")
_file_names = lazy("//environment/cannot_work.star", "check_file_names")

def _shell(ctx, call):
    may_be_macos = "darwin" in (env.os, ctx.settings.environment.os)
    if may_be_macos or "powershell" in [command.dialect for command in call.commands]:
        return _check_commands(ctx, call)
    return None

statute(
    "platform",
    needs_session = True,
    check = {"pre_tool:shell unless glances": _shell, "pre_tool:writes": _file_names},
)
