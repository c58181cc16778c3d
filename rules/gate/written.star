"""The risks in what a call writes: where it goes, and what a script holds."""

new_risk = lazy("//gate/describe.star", "new_risk")
_in_language = lazy("//gate/describe.star", "in_language")
language_of = lazy("//shell/scripts.star", "language_of")
walk = lazy("//shell/analyse.star", "walk")
judge_command = lazy("//gate/risks.star", "judge_command")
_signatures_of = lazy("//gate/risks.star", "signatures_of")

def match_writes(ctx, writes, shown, cwd, command = None):
    found = _places(ctx, writes, shown, command and command.script)

    # A script that a script writes is judged when it is run.
    if command and command.script:
        return found
    for write in writes:
        if write.content and _is_script(ctx, write):
            found += _script(ctx, write, cwd)
    return found

def _places(ctx, writes, shown, script):
    found = []
    for signature in _signatures_of(ctx, "(write)"):
        paths = [_meant(signature, write) for write in writes if _guarded(ctx, signature, write)]
        if paths:
            found.append(new_risk(_in_language(ctx, signature), shown, paths, script))
    return found

def _meant(signature, write):
    """Windows reads /etc as a folder of the current drive, but Git Bash and WSL have an /etc of their own."""
    spelled = getattr(write, "spelled", "")
    on_windows = write.path[1:2] == ":" or write.path.startswith("//")
    return spelled if on_windows and spelled.startswith("/") and _covers(signature, spelled) else write.path

def _guarded(ctx, signature, write):
    """A workspace or a home may itself lie below a system directory, and is the user's own."""
    if not _covers(signature, _meant(signature, write)) or write.how not in signature.get("how", [write.how]):
        return False
    return not [own for own in (ctx.workspace, ctx.user_home) if own.count("/") > 2 and files.within(write.path, own)]

def _covers(signature, path):
    path = path[1:] if path[1:2] == ":" else path
    return shell.like(signature["path"], path + "/") and not shell.like(signature.get("unless_path", []), path + "/")

def _is_script(ctx, write):
    name = write.path.rpartition("/")[2].lower()
    if "." not in name:
        return write.content.startswith("#!")
    return name.rpartition(".")[2] in ctx.settings.risk.script_suffixes

def _script(ctx, write, cwd):
    language = language_of(write.path, write.content, None)
    if not language:
        return []
    script = struct(path = write.path, digest = text.sha256(write.content), written = True)
    found = []
    for command in walk(ctx, write.content, language, cwd, script):
        risk = judge_command(ctx, command)
        found += [risk] if risk else _places(ctx, command.touches, command.text, command.script)

    # The scripts that this one would call are judged when it is run.
    return [risk for risk in found if risk.script.path == write.path]
