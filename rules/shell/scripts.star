"""Follows a command into the local script, or the input, that it runs."""

load("//shell/paths.star", "content_of", "locate")
load("//shell/programs.star", "describe")

_wrappers = lazy("//shell/lineage.star", "wrappers")
_origin_of = lazy("//shell/fetched.star", "origin_of")
filtered = lazy("//shell/filters.star", "filtered")

_INPUT = "-|/dev/stdin|/dev/fd/*|/proc/self/fd/*"

def run_input(disk, command, language):
    """The steps of running a command's standard input."""
    given = command.input
    if given == None and command.piped_from and "filter" in command.piped_from.spec:
        given = filtered(command.piped_from)
    if given != None:
        return [_step(command, given, language)]
    steps = []
    for source, word in _input_files(command):
        steps += _run_path(disk, command, locate(source, word), language, None)
    return steps

def _input_files(command):
    """The files that feed command or a wrapper around it, as (who names it, name)."""
    feeder = command.piped_from
    if feeder and feeder.spec.get("reads") == "whole" and not feeder.remote:
        return [(feeder, word) for word in feeder.options.operands + _redirected(feeder)]
    for other in [command] + _wrappers(command):
        if _redirected(other) and not other.remote:
            return [(other, _redirected(other)[-1])]
    return []

def _redirected(command):
    return [r.target for r in command.redirects if r.op == "<"]

def run_file(disk, command, word, language, args = None):
    """The steps of running a file. With no language, the file itself tells."""
    if shell.like(_INPUT, word):
        return run_input(disk, command, language or "posix")
    if command.remote:
        return []
    if word.startswith(("http://", "https://")):  # Deno and uv fetch it themselves.
        command.fetched = struct(path = word, origin = word)
        return []
    return _run_path(disk, command, locate(command, word), language, args)

def _run_path(disk, command, path, language, args):
    origin = _origin_of(disk, command, path)
    if origin != None:
        command.fetched = struct(path = path, origin = origin)
    written = path in disk.written or path in disk.copied
    if not written and (not files.stat(path) or is_installed(disk.ctx, path)):
        return []
    content = content_of(disk, path)
    if content == None:
        return _unread(path)

    # A script that calls itself is followed once for each way of calling it.
    script = struct(path = path, digest = text.sha256(content), written = written, task = task_of(command.script))
    visit = (script.digest, command.cwd, tuple(args or []))
    language = language or language_of(path, content, "posix")
    if visit in disk.entered or not language or command.script and command.script.path == path:
        return []
    disk.entered[visit] = True
    return [_step(command, content, language, script = script, args = args)]

def task_of(script):
    """The task that holds a script's commands or that started the script, or None."""
    return getattr(script, "task", None)

def _unread(path):
    """Marks a script that is too large to read, for a signature to ask about."""
    found = shell.known(path) and files.stat(path)
    if not found or not found.is_file or not files.is_text(path):
        return []
    script = struct(path = path, digest = text.sha256(str(found.size), str(found.mtime)), written = False)
    return [shell.runs(["(unread)", path], script = script)]

def _step(command, content, language, **more):
    remote, same_shell = command.spec.get("remote", False), command.spec.get("same_shell", False)
    return shell.runs(content, language, remote = remote, same_shell = same_shell, input = None, **more)

def is_installed(ctx, path):
    """Whether path belongs to an installed program, and so is no local script."""
    settings = ctx.settings.risk
    if files.within(path, ctx.workspace) and ctx.workspace not in ("/", ctx.user_home):
        return shell.like(settings.dependencies, "/" + files.relative(path))
    from_home = path.replace(ctx.user_home + "/", "~/", 1)
    return shell.like(settings.dependencies, path) or shell.like(settings.installed, from_home)

def language_of(path, content, default):
    """A file's language by its #! line or else its suffix; None for an unknown interpreter."""
    if content.startswith("#!"):
        for word in content[2:200].partition("\n")[0].split():
            row = describe("posix", shell.program(word))[1]
            if "language" in row:
                return row["language"]
        return None
    for row in tables.find("language", "suffixes", path.rpartition(".")[2].lower()):
        return row["id"]
    return default
