"""Secret files that a command takes somewhere without being a reader of files.

That covers archives, copies, uploads, git and inline code.
"""

load("//base/secrets/names.star", "is_secret_by_name", "is_secret_file")

_echoes_lines = lazy("//conduct/secrets/printing.star", "echoes_lines")
_file_sources = lazy("//conduct/secrets/sources.star", "file_sources")
_is_printed = lazy("//conduct/secrets/printing.star", "is_printed")
_keeps_it_secret = lazy("//conduct/secrets/printing.star", "keeps_it_secret")
_masks = lazy("//conduct/secrets/printing.star", "masks")

_SUMMARIES = "--stat --shortstat --numstat --summary --raw --name-only --name-status --quiet --check --no-patch -e -s"

def _secrets_among(ctx, command, words, is_secret = is_secret_by_name):
    paths = []
    for word in words[:1000]:
        path = files.resolve(word, command.cwd)
        paths += files.glob(path) if "*" in word else [path]
    return [path for path in paths if is_secret(ctx, path)]

def _copied_away(ctx, command):
    words = command.options.operands
    sources = _secrets_among(ctx, command, words[:-1])
    if not sources or re.test(r"^[^/\\]{2,}:", words[-1]):
        return sources  # HOST:PATH is another machine.
    destination = files.resolve(words[-1], command.cwd)
    found = files.stat(destination)
    if found and found.is_dir or words[-1].endswith("/") or not shell.known(words[-1]):
        return []
    return [path for path in sources if not _keeps_it_secret(ctx, path, destination)]

def _printed_by_code(ctx, command):
    settings, words = ctx.settings.secrets, []
    for code in command.options.values(command.spec.get("code")) + [command.input or ""]:
        if not code:
            continue
        named = _secrets_among(ctx, command, [found[1] for found in re.find_all(settings.read_in_code, code)])
        if named and re.test(settings.prints_in_code, code) and not _masks(ctx, code):
            words += named
    return words

def lists_only_names(git):
    return git.options.has(_SUMMARIES) and not git.options.has("-p -u --patch")

def _shown_by_git(ctx, command):
    is_patch = command.subcommand == "log" and command.options.has("-p -u --patch")
    if lists_only_names(command) or not is_patch and command.subcommand not in ("show", "diff", "blame", "cat-file"):
        return []
    return _secrets_among(ctx, command, [word.rpartition(":")[2] for word in command.options.words[1:]])

def _relays(ctx, call, command):
    """Whether it prints what it is fed. `$(< FILE)` and a loop are commands with no name."""
    if command.name:
        is_bare_xargs = command.name == "xargs" and not command.options.operands
        return is_bare_xargs or shell.like(ctx.settings.secrets.relays, command.name)
    inside = [other for other in call.commands if other.text in command.text]
    return command.captured or any([_echoes_lines(ctx, call, other) for other in inside])

def handed_over(ctx, call, command):
    settings = ctx.settings.secrets
    if shell.like(settings.copiers, command.name):
        return _copied_away(ctx, command)
    fed = [redirect.target for redirect in command.redirects if redirect.op == "<"]
    if shell.like(settings.senders, command.name):
        named = [word.rpartition("@")[2] for word in command.argv if "@" in word and "://" not in word]
        uploaded = command.options.values("-T --upload-file --post-file --body-file")
        return _secrets_among(ctx, command, fed + named + uploaded)
    if "reads" in command.spec:
        return []  # Its reads are known.
    if shell.like(settings.carriers, command.name):
        return _secrets_among(ctx, command, fed + command.options.operands)
    if command.name == "git":
        paths = _shown_by_git(ctx, command)
    elif command.spec.get("runs") == "script":
        paths = _printed_by_code(ctx, command)
    else:
        fed += list(command.options.operands[:1]) if command.name == "json.tool" else []
        paths = _secrets_among(ctx, command, fed, is_secret_file) if _relays(ctx, call, command) else []
    return [source.path for source in _file_sources(ctx, paths) if _is_printed(ctx, call, command, source)]
