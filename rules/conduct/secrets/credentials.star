"""Commands that print a credential. The rows are in credentials.toml."""

load("//conduct/secrets/printing.star", "is_printed")
load("//conduct/secrets/sources.star", "file_sources", "source_of")
load("//shell/paths.star", "folder_of")

_is_secret_value = lazy("//base/secrets/values.star", "is_secret_value")
_assignment_in = lazy("//base/secrets/values.star", "assignment_in")

def row_of(command):
    """The row by which the command prints a credential, or None."""
    typed = " ".join([word for word in command.argv[1:] if word != "--"])
    for row in tables.find("credential_command", "program", command.name):
        if re.test(r"(?:^| )(?:%s)(?: |$)" % row["words"], typed) and not re.test(row.get("unless", r"[^\s\S]"), typed):
            return None if command.options.has("--help -h --version") else row
    return None

def prints_credential(ctx, call, command):
    return row_of(command) != None and is_printed(ctx, call, command, source_of(None, []))

def shown_of_git_settings(ctx, call, command):
    """The files of git's settings whose secrets `git remote -v` or `git config` would print."""
    options, words = command.options, list(command.options.words[1:])
    if command.subcommand == "remote":
        key = "url" if words[:1] in (["get-url"], ["show"]) or not words and options.has("-v --verbose") else None
    elif options.has("-l --list") or words[:1] == ["list"]:
        key = ""
    else:
        words = words[1:] if words[:1] == ["get"] else words
        is_look = len(words) == 1 and not options.has("--unset --unset-all")
        key = words[0].rpartition(".")[2].lower() if is_look else None
    if key == None or options.has("--name-only"):
        return []
    root = checkpoint.root(folder_of(command))
    paths = [root + "/.git/config"] if root and not options.has("--global") else []
    if command.subcommand == "config" and not options.has("--local"):
        paths.append(ctx.user_home + "/.gitconfig")
    asked = lambda source: [line for line in source.lines if key in line.lower().partition("=")[0]]
    return [source.path for source in file_sources(ctx, paths) if is_printed(ctx, call, command, source, asked(source))]

def shown_by_compose(ctx, call, command):
    """The .env file, if `docker compose config` would fill a secret of it into what it prints."""
    if "config" not in command.argv or not ("compose" in command.argv or command.name == "docker-compose"):
        return []
    if any([word in ctx.settings.secrets.compose_without_values for word in command.argv]):
        return []
    descriptions = files.glob(command.cwd + "/*compose*.y*ml")[:10]
    described = "".join([files.read(path, 256 * 1024) or "" for path in descriptions])
    paths = []
    for source in file_sources(ctx, [command.cwd + "/.env"]):
        pairs = [_assignment_in(line) for line in source.lines]
        pairs = [pair for pair in pairs if pair and _is_secret_value(ctx, *pair)]
        lines = [name + ": " + value for name, value in pairs if name in described or "env_file" in described]
        if is_printed(ctx, call, command, source_of(lines, lines)):
            paths.append(source.path)
    return paths
