"""Printing the values in .env files, keys and credentials, or writing a token where git would track it, needs a person's yes."""

_findings = lazy("//conduct/secrets/findings.star", "findings")

def _may_read(command):
    if command.redirects or command.inner or "reads" in command.spec or command.spec.get("runs") == "script":
        return True
    if command.name == "git":
        return command.subcommand == "grep" or len(command.options.words) > 1 and command.activity == "investigates"
    return False

def _may_touch_secrets(ctx, commands):
    if any([_may_read(command) for command in commands]):
        return True
    settings, names = ctx.settings.secrets, set([command.name for command in commands if command.name != "git"])
    return shell.like(settings.carriers + settings.copiers + settings.senders, names)

def secret_findings(ctx, call):
    if call.shell and not call.writes and not _may_touch_secrets(ctx, call.commands):
        return []
    return _findings(ctx, call)

statute("secrets", gate = True, check = {"pre_tool:reads|writes|searches|shell": secret_findings})
