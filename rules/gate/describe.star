"""Builds a risk from a signature that matched: its targets, red line and script."""

load("//shell/paths.star", "locate")

find_roots = lazy("//gate/conditions.star", "find_roots")
meets = lazy("//gate/when.star", "meets")
_is_own_task = lazy("//gate/tasks.star", "is_own")
urls = lazy("//gate/network.star", "urls")

def risk_of(ctx, command, signature, operands):
    kind = signature.get("targets", "operands")
    words = _TARGETS[kind](command, operands)
    redline = signature.get("redline", "")
    if kind in _PATHS:
        spelled = [shell.join(command.cwd, word) for word in words]
        if command.dialect == "posix" and command.cwd[1:] in (":", ":/"):
            spelled += [shell.join("/", word) for word in words]  # To Git Bash, / is no drive's root.
        words = [locate(command, word, follow = word.endswith("/")) for word in words]
        if not _any_root(ctx, spelled + words):
            redline = ""
    if redline and not all([meets(ctx, name, command, operands) for name in signature.get("redline_when", [])]):
        redline = ""
    return new_risk(in_language(ctx, signature), command.text, words, command.script, redline)

def in_language(ctx, signature):
    """The signature, with its reason in the session's language if it has one."""
    return signature | {"reason": signature.get("reason_" + ctx.language, signature["reason"])}

def new_risk(signature, shown, targets, script, redline = ""):
    return struct(
        signature = signature["id"],
        category = signature["class"],
        reason = signature["reason"],
        source = signature["source"],
        text = shown,
        targets = sorted(set(targets)),
        redline = redline,
        reversible = signature.get("reversible", False),
        script = script and struct(
            path = script.path,
            digest = script.digest,
            written = script.written,
            tracked = _is_the_projects_own(signature, targets, script),
        ),
        task = script.task.name or script.task.path if getattr(script, "task", None) else "",
    )

def _is_the_projects_own(signature, targets, script):
    if getattr(script, "task", None):
        return _is_own_task(signature, targets, script)
    return not script.written and files.tracked_unchanged(script.path)

def _any_root(ctx, paths):
    """Whether a path is a root, or everything in one."""
    home = shell.join("", ctx.user_home)
    for path in paths:
        for everything in ("/*", "/**", "/*.*"):
            path = path.removesuffix(everything)
        drive = path[1:2] == ":"
        if path in ("", "/", home) or drive and path[2:] in ("", "/"):
            return True
        if shell.like(ctx.settings.risk.roots, ":" + path[2:] if drive else path):
            return True
    return False

def moves_root(ctx, command, operands):
    words = command.options.values("-Path -LiteralPath") + operands
    sources = words if command.options.has(command.spec.get("destination")) else words[:-1]
    return _any_root(ctx, [shell.join(command.cwd, word) for word in sources])

def _paths(command, operands):
    """The named paths, or else what the command before it in a pipeline lists."""
    words = command.options.values(command.spec.get("paths")) + operands
    feeder = command.piped_from
    if not words and feeder and feeder.spec.get("lists"):
        folders = feeder.options.values(feeder.spec.get("paths")) + feeder.options.operands or ["."]
        listed = "/${_}" if feeder.options.has("-Filter -Include") else "/*"
        words = [folder + listed for folder in folders]
    return [word for word in words if word] or ["${_}"]

def _names(_command, operands):
    """The names in a statement, without its filler words."""
    return [word.lower().strip('"') for word in operands if word.lower() not in ("if", "exists", "table", "from")]

_PATHS = ("paths", "first-path", "last-path", "find-roots")

_TARGETS = {
    "find-roots": lambda command, _: find_roots(command),
    "first-path": lambda command, operands: _paths(command, operands)[:1],
    "last-path": lambda command, operands: _paths(command, operands)[-1:],
    "none": lambda _command, _: [],
    "operands": lambda _, operands: operands,
    "paths": _paths,
    "urls": urls,
    "words": _names,
}
