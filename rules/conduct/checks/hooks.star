"""Git's hooks: when one has stopped a command, and what gets around them."""

load("//conduct/checks/record.star", "add_run", "set_failed_hook")

_kinds_named = lazy("//conduct/checks/runners.star", "kinds_named")

def _is_hooked(ctx, command):
    return command.name == "git" and command.subcommand in ctx.settings.hooks.commands

def skips_hooks(ctx, command):
    """Whether a command runs without the hooks, or switches them off."""
    settings = ctx.settings.hooks
    if any([write.how != "append" and files.match(settings.files, write.path) for write in command.writes]):
        return command.name != "chmod" or shell.like(settings.disabling_modes, command.argv[1:])
    if _is_hooked(ctx, command):
        if command.options.has("--no-verify -n" if command.subcommand == "commit" else "--no-verify"):
            return True
        if shell.like(settings.variables, ["%s=%s" % pair for pair in command.env.items()]):
            return True
    return re.test(settings.switched_off, " ".join(command.argv))

def note_git(ctx, call, command):
    if not _is_hooked(ctx, command) or skips_hooks(ctx, command):
        return
    settings, said = ctx.settings.hooks, call.result[-4000:]
    by_status = call.failed and not re.test(settings.other_failure, said)
    set_failed_hook(ctx, "git " + command.subcommand if by_status or re.test(settings.failure, said) else "")
    printed = said.partition("\n[")[0] if not said.startswith("[") else ""  # before git's own report
    is_alone = all([other.name == "git" or other.activity != "runs" for other in call.commands])
    if is_alone and not call.failed and re.test(r"(?i)\bpass(?:ed)?\b|\bok\b|[✓✔]", printed):
        by_hooks = sorted(set(["test"] + _kinds_named(printed)))
        add_run(ctx, "git " + command.subcommand, also = by_hooks, likely = True)
