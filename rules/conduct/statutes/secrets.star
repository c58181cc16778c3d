"""Showing a secret to the model, or putting one where git would keep it, needs a person's yes."""

_findings = lazy("//conduct/secrets/findings.star", "findings")
_tell_of_tokens = lazy("//conduct/secrets/sightings.star", "tell_of_tokens")
_note_allowed = lazy("//conduct/secrets/writing.star", "note_allowed")

_WATCHED_IN_GIT = "grep|diff|add|stage|commit|remote|config|credential*"

def _may_read(command):
    if command.redirects or command.inner or "reads" in command.spec or command.spec.get("runs") == "script":
        return True
    if command.name == "git":
        if shell.like(_WATCHED_IN_GIT, command.subcommand):
            return True
        return len(command.options.words) > 1 and command.activity == "investigates"
    return False

def _may_touch_secrets(ctx, commands):
    if any([_may_read(command) for command in commands]):
        return True
    settings, names = ctx.settings.secrets, set([command.name for command in commands if command.name != "git"])
    if shell.like(settings.carriers + settings.copiers + settings.senders, names):
        return True
    if all([command.name == "git" or not command.options.words or "lists" in command.spec for command in commands]):
        return False
    watched = list(tables.gather("credential_command").get("program", [])) + ["docker", "docker-compose"]
    return any([name in watched for name in names])

def _may_show_variables(ctx, call):
    if any([command.inner or command.name in ("env", "printenv", "set", "sh") for command in call.commands]):
        return True
    return any([hint in call.command for hint in ctx.settings.secrets.variable_hints])

def secret_findings(ctx, call):
    may_show_variables = call.shell and _may_show_variables(ctx, call)
    if call.shell and not call.writes and not may_show_variables and not _may_touch_secrets(ctx, call.commands):
        return []
    return _findings(ctx, call, may_show_variables)

def _decided(ctx, call, decision):
    asked = [finding for finding in decision.findings if finding.key in ("secret-write", "secret-forced")]
    if asked and decision.action != "deny" and not call.delegated:
        _note_allowed(ctx, call, [path for finding in asked for path in finding.get("forced", [])])

def _finished(ctx, call, _):
    if not call.delegated:
        _tell_of_tokens(ctx, call)

statute(
    "secrets",
    gate = True,
    check = {"pre_tool:reads|writes|searches|shell unless glances": secret_findings},
    commit = {"pre_tool:remarked": _decided, "post_tool:may_show_token": _finished},
)
