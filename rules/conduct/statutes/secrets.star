"""Reading .env files, keys and credentials needs a person's yes."""

def _fits(names, path):
    return any([files.match("**/" + name, path.lower().lstrip("/")) for name in names])

def _handed_over(settings, command):
    """The words that name a file whose content the command takes somewhere."""
    words = [redirect.target for redirect in command.redirects if redirect.op == "<"]
    if shell.like(settings.carriers, command.name):
        words += command.options.operands
    elif shell.like(settings.copiers, command.name):
        words += command.options.operands[:-1]
    elif shell.like(settings.senders, command.name):
        words += [word.rpartition("@")[2] for word in command.argv if "@" in word and "://" not in word]
        words += command.options.values("-T --upload-file --post-file --body-file")
    elif command.spec.get("runs") == "script":
        for code in command.options.values(command.spec.get("code")) + [command.input or ""]:
            words += [found[1] for found in re.find_all(settings.read_in_code, code)]
    return words

def _paths(ctx, call):
    paths = [read.path for read in call.reads]
    for command in [command for outer in call.commands for command in [outer] + outer.inner if not command.remote]:
        paths += [read.path for read in command.reads]
        for word in _handed_over(ctx.settings.secrets, command):
            path = files.resolve(word, command.cwd)
            paths += files.glob(path) if "*" in word else [path]
    return paths

def secret_findings(ctx, call):
    settings = ctx.settings.secrets
    secret = [path for path in set(_paths(ctx, call)) if _fits(settings.names, path) and not _fits(settings.harmless, path) and files.stat(path)]
    return [approval("secret-read", target = files.relative(path), signature = "secret-read", rank = "off-limits") for path in secret]

statute("secrets", gate = True, default = "off", check = {"pre_tool:reads|shell": secret_findings})
