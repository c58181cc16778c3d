"""Turns what a call would reveal into requests for a yes, each with a way that needs none."""

load("//base/secrets/names.star", "is_secret_file")

_is_printed = lazy("//conduct/secrets/printing.star", "is_printed")
_echoed = lazy("//conduct/secrets/printing.star", "echoed")
_handed_over = lazy("//conduct/secrets/handing.star", "handed_over")
_shell_search_hits = lazy("//conduct/secrets/searches.star", "shell_search_hits")
_tool_search_hits = lazy("//conduct/secrets/searches.star", "tool_search_hits")
_tracked_tokens = lazy("//conduct/secrets/writing.star", "tracked_tokens")

def _way_out(ctx, call, path):
    """A command that shows what the file is like without its values."""
    settings, name = ctx.settings.secrets, path.rpartition("/")[2].lower()
    typed = shell.quote([files.relative(path) if call.cwd == ctx.workspace else path])
    key_lists = settings.powershell_key_lists if call.dialect == "powershell" else settings.key_lists
    for glob, command in key_lists.items():
        if files.match(glob, name):
            return ctx.say("secret-way-keys", command = command.replace("FILE", typed))
    return ctx.say("secret-way-path", command = "ls -l " + typed)

def _ask(key, paths, signature = "secret-read", **params):
    target = ", ".join([files.relative(path) for path in paths[:3]])
    return approval(key, target = target, signature = signature, rank = "off-limits", **params)

def _read(ctx, call, path):
    return _ask("secret-read", [path], way = _way_out(ctx, call, path))

def _searched(paths, way):
    return [_ask("secret-search", paths, way = way)] if paths else []

def _revealed_by(ctx, call, command):
    """The secret files whose values one command prints or passes on."""
    settings = ctx.settings.secrets
    secret_files = [read.path for read in command.reads if is_secret_file(ctx, read.path)]
    paths = [path for path in secret_files if _is_printed(ctx, call, command, path)]
    is_watched = shell.like(settings.carriers + settings.copiers + settings.senders + ["git"], command.name)
    runs_code = command.spec.get("runs") == "script" and not command.spec.get("same_shell")
    if is_watched or runs_code or "<" in [r.op for r in command.redirects]:
        paths += _handed_over(ctx, call, command)
    if command.spec.get("same_shell"):
        paths += _echoed(ctx, call, command)
    return paths

def _of_shell(ctx, call):
    paths, found, listed = [], [], {}
    for command in [command for outer in call.commands for command in [outer] + outer.inner if not command.remote]:
        paths += _revealed_by(ctx, call, command)
        is_fed = "reads" in command.spec and command.parent and command.parent.name in ("find", "xargs")
        if is_fed or shell.like(ctx.settings.secrets.searchers, command.name + " " + command.subcommand):
            found += _searched(_shell_search_hits(ctx, call, command, listed), ctx.say("secret-way-names", how = "-l"))
    return [_read(ctx, call, path) for path in set(paths)] + found

def _of_tool(ctx, call):
    if call.searches and call.args.get("pattern") and "path" in call.spec:
        how = 'output_mode: "files_with_matches"' if "output_mode" in call.args else "grep -rl"
        return _searched(_tool_search_hits(ctx, call), ctx.say("secret-way-names", how = how))
    return [_read(ctx, call, read.path) for read in call.reads if is_secret_file(ctx, read.path)]

def findings(ctx, call):
    found = _of_shell(ctx, call) if call.shell else _of_tool(ctx, call)
    for path, kind in _tracked_tokens(ctx, call) if call.writes else []:
        found.append(_ask("secret-write", [path], "secret-write", shape = kind))
    return found
