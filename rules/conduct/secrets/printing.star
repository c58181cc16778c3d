"""Follows a secret file's lines from the command that reads them to the end of its pipeline."""

load("//base/secrets/names.star", "has_secret_name", "is_secret_file")
load("//base/secrets/values.star", "is_sensitive", "lines_in")
load("//conduct/secrets/patterns.star", "shown_by")

_LONGEST_PIPE = 32

def keeps_it_secret(ctx, source, destination):
    """Whether a copy's name still says what it is, as .env.bak and /tmp/env.old do and .env.example does not."""
    settings, name = ctx.settings.secrets, destination.rpartition("/")[2].lower()
    if has_secret_name(ctx, destination):
        return True
    if files.match(settings.harmless, name):
        return False
    is_namesake = source.rpartition("/")[2].lower().lstrip(".") in name
    return is_namesake or not files.within(destination, ctx.workspace) or files.match(settings.scratch_names, name)

def masks(ctx, words):
    """Whether a command or a piece of code shows only keys."""
    return any([re.test(pattern, words) for pattern in ctx.settings.secrets.masks])

def _outermost(command):
    """A wrapper, such as sudo or xargs, stands in the pipeline for what it runs."""
    for _ in range(_LONGEST_PIPE):
        if command.piped_to or command.redirects or not command.parent:
            break
        command = command.parent
    return command

def _is_echoed(call, command):
    """Whether a substitution's text goes straight into something that prints it."""
    printers = [other for other in call.commands if other.name in ("echo", "printf") and other.to_terminal]
    return any([command.text in printer.text for printer in printers])

def _passes_on(ctx, stage):
    if stage.name == "xargs":
        return stage.options.operands[:1] in ([], ["echo"])
    return "reads" in stage.spec or shell.like(ctx.settings.secrets.relays + ctx.settings.secrets.senders, stage.name)

def _leaves(ctx, call, first, last, path):
    """Whether what the last command of a pipeline prints reaches the conversation, or a file that is no secret."""
    diverted = [redirect.target for redirect in last.redirects if redirect.stdout and redirect.op != "<"]
    if diverted and diverted[-1] not in ("/dev/stdout", "/dev/stderr", "/dev/tty"):
        return not keeps_it_secret(ctx, path, files.resolve(diverted[-1], last.cwd)) and diverted[-1] != "/dev/null"
    return _is_echoed(call, first) if last.captured else True

def is_printed(ctx, call, command, path, lines = None):
    """Whether values of the file get past every filter from command on. lines are what a search has already picked."""
    settings, stage = ctx.settings.secrets, command
    picked = lines != None
    for _ in range(_LONGEST_PIPE):
        if masks(ctx, " ".join(stage.argv) if stage.dialect == "posix" else stage.text):
            return False
        if shell.like(settings.searchers, stage.name + " ") and not (picked and stage == command):
            lines = shown_by(stage, lines if lines != None else lines_in(path) or [])
        following = _outermost(stage).piped_to
        if not following:
            break
        if not _passes_on(ctx, following):
            return False  # It feeds a program, as a password feeds `docker login`.
        stage = following
    if lines != None and not any([is_sensitive(ctx, line) for line in lines]):
        return False
    return _leaves(ctx, call, command, _outermost(stage), path)

def _prints_variables(ctx, call, command, path):
    keys = [line.partition("=")[0] for line in lines_in(path) or [] if is_sensitive(ctx, line)]
    names = [word for key in keys for word in key.split()[-1:]]
    if command.name in ("echo", "printf"):
        used = [match[1] or match[2] for match in re.find_all(r"\$(\w+)|\$\{(\w+)(?:\}|:-)", command.text)]
        return any([name in names for name in used]) and is_printed(ctx, call, command, path)
    if command.name == "printenv" and command.options.operands:
        return any([name in names for name in command.options.operands]) and is_printed(ctx, call, command, path)
    return command.argv in (["env"], ["printenv"]) and is_printed(ctx, call, command, path)

def echoed(ctx, call, source):
    """The file that `source` loads, if the same call goes on to print its variables."""
    named = [files.resolve(word, source.cwd) for word in source.options.operands[:1]]
    paths = [path for path in named if is_secret_file(ctx, path)]
    printers = [command for command in call.commands if command.name in ("echo", "printf", "printenv", "env")]
    return [path for path in paths if any([_prints_variables(ctx, call, command, path) for command in printers])]
