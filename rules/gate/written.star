"""The risks in what a call writes: where it goes, and what a script holds."""

new_risk = lazy("//gate/describe.star", "new_risk")
_in_language = lazy("//gate/describe.star", "in_language")
_git_files_swept = lazy("//gate/sweeps.star", "git_files_swept")
_script_risks = lazy("//gate/source.star", "script_risks")
_signatures_of = lazy("//gate/risks.star", "signatures_of")

# These change nothing that a file says.
_HOUSEKEEPING = ("mkdir", "touch", "chmod")

def match_writes(ctx, writes, shown, cwd, command = None):
    found = place_risks(ctx, writes, shown, command)

    # A script that a script writes is judged when it is run.
    if command and command.script:
        return found
    for write in writes:
        if write.content and _is_script(ctx, write):
            found += _script_risks(ctx, write, cwd)
    return found

def _may_be_guarded(ctx, writes):
    """This spares an ordinary write the loading and trying of each signature."""
    guarded = tables.gather("signature", "program", "(write)").get("path")
    for write in writes:
        for path in set([write.path, getattr(write, "spelled", write.path)]):
            forms = [path + "/", path[1:] + "/", _from_home(ctx, path) + "/"]
            if not guarded or "/.git/" in path or path.startswith("${") or shell.like(guarded, forms):
                return True
    return False

def _from_home(ctx, path):
    return "~" + path[len(ctx.user_home):] if files.within(path, ctx.user_home) else path

def place_risks(ctx, writes, shown, command):
    found = []
    for signature in _signatures_of(ctx, "(write)") if _may_be_guarded(ctx, writes) else []:
        counted = [write for write in writes if write.how in signature.get("how", [write.how])]
        paths = _PLACES[signature.get("within", "system")](ctx, signature, counted, command)
        if paths:
            found.append(new_risk(_in_language(ctx, signature), shown, paths, command and command.script))
    return found

def _covers(signature, path):
    path = path[1:] if path[1:2] == ":" else path
    return shell.like(signature["path"], path + "/") and not shell.like(signature.get("unless_path", []), path + "/")

def _meant(signature, write):
    """Windows reads /etc as a folder of the current drive, but Git Bash and WSL have an /etc of their own."""
    spelled = getattr(write, "spelled", "")
    on_windows = write.path[1:2] == ":" or write.path.startswith("//")
    return spelled if on_windows and spelled.startswith("/") and _covers(signature, spelled) else write.path

def _in_system(ctx, signature, writes, _command):
    """A workspace or a home may itself lie below a system directory, and is the user's own."""
    owned = [own for own in (ctx.workspace, ctx.user_home) if own.count("/") > 2]
    others = [write for write in writes if not [own for own in owned if files.within(write.path, own)]]
    return [path for path in [_meant(signature, write) for write in others] if _covers(signature, path)]

def _in_home(ctx, signature, writes, command):
    """A profile is often a link into a folder of dotfiles, so the name by which it is reached counts too."""
    if command and (command.remote or command.name in _HOUSEKEEPING):
        return []
    found = []
    for write in writes:
        for path in (getattr(write, "spelled", write.path), write.path):
            if _covers(signature, _from_home(ctx, path)):
                found.append(path)
                break
    has_other_home = found and command and command.variables.get("HOME", ctx.user_home) != ctx.user_home
    return [] if has_other_home and "~" in command.text else found

def _in_repository(ctx, signature, writes, command):
    inside = [write.path for write in writes if "/.git/" in write.path]
    paths = [path for named in inside for path in set([named] + files.glob(named)) if _covers(signature, path)]
    if command and not command.remote and [write for write in writes if write.path.startswith("${")]:
        paths += _git_files_swept(ctx, command)[:1]
    return paths

_PLACES = {"home": _in_home, "repository": _in_repository, "system": _in_system}

def _is_script(ctx, write):
    name = write.path.rpartition("/")[2].lower()
    if "." not in name:
        return write.content.startswith("#!")
    return name.rpartition(".")[2] in ctx.settings.risk.script_suffixes
