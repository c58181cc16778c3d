"""The narrowest useful kinds of a risk, which a standing permission can remember.

A kind is a dict: its `kind` (delete, push, install or command), a `key`, and a `subject` and `remote` to show.
"""

load("//approval/push/setting.star", "HEADS", "TAGS", "commands_of", "values")

_plain_updates = lazy("//approval/push/refs.star", "plain_updates")
_without_plumbing = lazy("//approval/plumbing.star", "without_plumbing")
_redact = lazy("//base/redact.star", "redact")

_MOST_TARGETS, _SUBJECT_LENGTH = 20, 120

def _kind(kind, subject, parts, remote = ""):
    return {"kind": kind, "key": text.sha256(kind, *parts), "subject": subject, "remote": remote}

def _is_too_much(ctx, path):
    """The workspace, all that is in it, a folder above it, or a repository's history."""
    whole = re.sub(r"(/[.*]*\*)+$", "", path)
    return files.within(ctx.workspace, whole or "/") or ".git" in path.split("/")

def _folders(ctx, call, risk):
    moves_something_in = any([write.how == "move" for write in call.writes])
    if moves_something_in or any([not shell.known(path) or _is_too_much(ctx, path) for path in risk.targets]):
        return []
    return [_kind("delete", files.relative(path), [files.relative(path)]) for path in risk.targets]

def _branches(call, risk):
    kinds = []
    for plan, update in _plain_updates(call, risk):
        remote = "remote.%s." % update.remote
        urls = values(plan.setting, remote + "url") + values(plan.setting, remote + "pushurl")
        parts = [plan.setting.repository, update.remote, update.ref] + urls
        kinds.append(_kind("push", update.ref.removeprefix(HEADS), parts, update.remote))
    return kinds

def _packages(ctx, call, risk):
    """Only where one command plainly installs named packages from the usual place."""
    programs = tables.get("signature", risk.signature)["program"]
    installers = [command for command in commands_of(call) if command.name in programs]
    verbs = ctx.settings.gate.install_words
    if len(installers) != 1 or not any([word in verbs for word in installers[0].options.words[:2]]):
        return []
    installer = installers[0]
    if installer.env or any([re.test(r"://|^[./~]|\$\{", word) for word in installer.argv[1:]]):
        return []
    if installer.options.has("-r --requirement -e --editable"):
        return []
    packages = [name for name in risk.targets if name not in verbs]
    return [
        _kind("install", "%s (%s)" % (name, installer.name), [risk.signature, installer.name, name])
        for name in packages
    ]

def _this_command(ctx, call, risk):
    commands = commands_of(call)
    words = [word for command in call.commands for word in command.argv + [command.input or ""]]
    if not all([shell.known(word) for word in words]):
        return []
    scripts = sorted(set([command.script.digest for command in commands if command.script]))
    parts = [risk.signature, files.relative(call.cwd), call.command.strip()] + words + scripts
    kind = _kind("command", text.cut(text.one_line(_redact(call.command)), _SUBJECT_LENGTH), parts)
    bare = _without_plumbing(ctx, call, [risk.text])
    return [kind | {"bare": text.hash(risk.signature, bare.key, bare.looks)} if bare else kind]

def kinds_of(ctx, call, risk):
    """Empty for a risk that must be asked about each time."""
    is_written = risk.script and risk.script.written
    if risk.redline or not call.shell or is_written or len(risk.targets) > _MOST_TARGETS:
        return []
    if ctx.locked("allow") or ctx.locked("signature." + risk.signature):
        return []
    if risk.signature == "git-push":
        return _this_command(ctx, call, risk) if _plain_updates(call, risk, TAGS) else _branches(call, risk)
    signature = tables.get("signature", risk.signature) or {}
    if signature and not any([command.remote for command in commands_of(call)]):
        if risk.category == "delete" and signature.get("targets") in ("paths", "first-path"):
            return _folders(ctx, call, risk)
        if risk.category == "install":
            return _packages(ctx, call, risk) or _this_command(ctx, call, risk)
    return _this_command(ctx, call, risk)

def covers(permitted, wanted):
    """Leave to delete a folder is leave to delete what is in it."""
    if permitted["kind"] == "delete" and wanted["kind"] == "delete":
        return (wanted["subject"] + "/").startswith(permitted["subject"] + "/")
    return permitted["key"] == wanted["key"] or "bare" in wanted and permitted.get("bare") == wanted["bare"]

def describe_kind(ctx, kind):
    return ctx.say("kind-" + kind["kind"], subject = kind["subject"], remote = kind["remote"])
