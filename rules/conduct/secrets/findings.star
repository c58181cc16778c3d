"""Turns what a call would reveal into requests for a yes, each with a way that needs none."""

load("//base/secrets/names.star", "is_secret_file")

_committed_secrets = lazy("//conduct/secrets/committing.star", "committed_secrets")
_shown_by_diff = lazy("//conduct/secrets/committing.star", "shown_by_diff")
_prints_credential = lazy("//conduct/secrets/credentials.star", "prints_credential")
_shown_by_compose = lazy("//conduct/secrets/credentials.star", "shown_by_compose")
_shown_of_git_settings = lazy("//conduct/secrets/credentials.star", "shown_of_git_settings")
_handed_over = lazy("//conduct/secrets/handing.star", "handed_over")
_lists_only_names = lazy("//conduct/secrets/handing.star", "lists_only_names")
_is_printed = lazy("//conduct/secrets/printing.star", "is_printed")
_picked_by_tool = lazy("//conduct/secrets/ranges.star", "picked_by_tool")
_shell_search_hits = lazy("//conduct/secrets/searches.star", "shell_search_hits")
_tool_search_hits = lazy("//conduct/secrets/searches.star", "tool_search_hits")
_file_source = lazy("//conduct/secrets/sources.star", "file_source")
_shown_variables = lazy("//conduct/secrets/variables.star", "shown_variables")
_tracked_tokens = lazy("//conduct/secrets/writing.star", "tracked_tokens")

_MOST_LINES_NAMED = 12

def _typed(ctx, call, path):
    name = files.relative(path) if call.cwd == ctx.workspace else path
    return shell.quote(["./" + name if name.startswith("-") else name])

def _way_out(ctx, call, path):
    """A command that shows what the file is like without its values."""
    settings, name, typed = ctx.settings.secrets, path.rpartition("/")[2].lower(), _typed(ctx, call, path)
    source = _file_source(ctx, path)
    if source and source.by_line and call.dialect == "posix":
        deletions = ["%dd" % (i + 1) for i, line in enumerate(source.lines) if source.is_secret(line)]
        if len(deletions) <= _MOST_LINES_NAMED:
            return ctx.say("secret-way-rest", command = "sed '%s' %s" % (";".join(deletions), typed))
    key_lists = settings.powershell_key_lists if call.dialect == "powershell" else settings.key_lists
    for glob, command in key_lists.items():
        if files.match(glob, name):
            return ctx.say("secret-way-keys", command = command.replace("FILE", typed))
    return ctx.say("secret-way-path", command = "ls -l " + typed)

def _ask(key, names, signature = "secret-read", **params):
    return approval(key, target = ", ".join(names[:3]), signature = signature, rank = "off-limits", **params)

def _names(paths):
    return [files.relative(path) for path in paths]

def _read(ctx, call, path):
    return _ask("secret-read", _names([path]), way = _way_out(ctx, call, path))

def _searched(paths, way):
    return [_ask("secret-search", _names(paths), way = way)] if paths else []

def _revealed_by(ctx, call, command):
    """The secret files whose values one command prints or passes on."""
    settings = ctx.settings.secrets
    sources = [_file_source(ctx, read.path) for read in command.reads if is_secret_file(ctx, read.path)]
    paths = [source.path for source in sources if source and _is_printed(ctx, call, command, source)]
    watched = settings.carriers + settings.copiers + settings.senders + ["git", "json.tool"]
    runs_code = command.spec.get("runs") == "script" and not command.spec.get("same_shell")
    if shell.like(watched, command.name) or runs_code or "<" in [r.op for r in command.redirects]:
        paths += _handed_over(ctx, call, command)
    if command.name == "git" and command.subcommand in ("remote", "config"):
        paths += _shown_of_git_settings(ctx, call, command)
    elif command.name in ("docker", "docker-compose"):
        paths += _shown_by_compose(ctx, call, command)
    return paths

def _of_variables(ctx, call):
    shown = _shown_variables(ctx, call)
    if not shown:
        return []
    first = shown[0]
    if first.path:
        return [_read(ctx, call, first.path)]
    ways = ctx.settings.secrets.powershell_ways if call.dialect == "powershell" else ctx.settings.secrets.ways
    command = ways["environment" if first.how == "environment" else "variable"].replace("NAME", first.name)
    names = list(set([secret.name for secret in shown if secret.how == first.how]))
    return [_ask("secret-" + first.how, names, command = command)]

def _of_commits(ctx, call):
    found = _committed_secrets(ctx, call)
    if not found:
        return []
    paths = [secret.path for secret in found if secret.forced == found[0].forced]
    if found[0].forced:
        return [_ask("secret-forced", _names(paths), "secret-write", forced = paths)]
    return [_ask("secret-commit", _names(paths), "secret-write")]

def _of_diff(ctx, call, command):
    paths = [] if _lists_only_names(command) else _shown_by_diff(ctx, call, command)
    if not paths:
        return []
    rest = list(command.argv) + [":(exclude,literal)" + path for path in paths]
    return [_ask("secret-read", _names(paths), way = ctx.say("secret-way-rest", command = shell.quote(rest)))]

def _of_shell(ctx, call, may_show_variables):
    paths, found, listed = [], [], {}
    programs = tables.gather("credential_command").get("program", [])
    for command in [command for outer in call.commands for command in [outer] + outer.inner if not command.remote]:
        paths += _revealed_by(ctx, call, command)
        is_fed = "reads" in command.spec and command.parent and command.parent.name in ("find", "xargs")
        if is_fed or shell.like(ctx.settings.secrets.searchers, command.name + " " + command.subcommand):
            found += _searched(_shell_search_hits(ctx, call, command, listed), ctx.say("secret-way-names", how = "-l"))
        if command.name == "git" and command.subcommand == "diff":
            found += _of_diff(ctx, call, command)
        is_plain_git = command.name == "git" and not command.subcommand.startswith("credential")
        if command.name in programs and not is_plain_git and _prints_credential(ctx, call, command):
            found.append(_ask("secret-credential", [text.cut(text.one_line(shell.quote(command.argv)), 120)]))
    if any([command.name == "git" and command.subcommand in ("add", "stage", "commit") for command in call.commands]):
        found += _of_commits(ctx, call)
    found += _of_variables(ctx, call) if may_show_variables else []
    return [_read(ctx, call, path) for path in set(paths)] + found

def _is_read_out(ctx, call, path):
    source = is_secret_file(ctx, path) and _file_source(ctx, path)
    if not source or not source.by_line:
        return bool(source)
    return any([source.is_secret(line) for line in _picked_by_tool(call, source.lines)])

def _of_tool(ctx, call):
    if call.searches and call.args.get("pattern") and "path" in call.spec:
        how = 'output_mode: "files_with_matches"' if "output_mode" in call.args else "grep -rl"
        return _searched(_tool_search_hits(ctx, call), ctx.say("secret-way-names", how = how))
    return [_read(ctx, call, read.path) for read in call.reads if _is_read_out(ctx, call, read.path)]

def findings(ctx, call, may_show_variables):
    found = _of_shell(ctx, call, may_show_variables) if call.shell else _of_tool(ctx, call)
    for path, kind in _tracked_tokens(ctx, call) if call.writes else []:
        found.append(_ask("secret-write", _names([path]), "secret-write", shape = kind))
    return found
