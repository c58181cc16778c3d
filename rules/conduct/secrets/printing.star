"""Follows a source's lines from the command that prints them to the end of its pipeline."""

load("//base/secrets/names.star", "has_secret_name")

_shown_by = lazy("//conduct/secrets/patterns.star", "shown_by")
_after_substitution = lazy("//conduct/secrets/ranges.star", "after_substitution")
_picked_by = lazy("//conduct/secrets/ranges.star", "picked_by")

_LONGEST_PIPE = 32
_QUOTED_OR_NOT = r"""(?s)\\.|'[^']*'|"(?:[^"\\]|\\.)*"|[^'"\\]+"""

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

def expanded_in(words):
    """The variables whose values a text of shell spells out: not ${#NAME}, ${NAME:+set} or what a substitution uses."""
    pieces = [match[0] for match in re.find_all(_QUOTED_OR_NOT, _without_commands(words))]
    live = "".join([piece for piece in pieces if not piece.startswith(("'", "\\"))]).replace("\\$", "")
    pattern = r"(?i)\$\{?env:(\w+)|\$(\w+)|\$\{(\w+)(?:\}|:?[-=?]|:0?:[2-9]\d)|%(\w\w+)%"
    return ["".join(match[1:]) for match in re.find_all(pattern, live)]

def _without_commands(words):
    return re.sub(r"\$\((?:[^()]|\([^()]*\))*\)", "", words) if "$(" in words else words

def _is_echoed(ctx, call, command):
    """Whether a substitution's text is printed, at once or from the variable that it is put in."""
    printers = [other for other in call.commands if other.name in ctx.settings.secrets.printers and other.to_terminal]
    if any([command.text in printer.text for printer in printers]):
        return True
    assigned = printers and re.search(r"""(\w+)=["']?(?:\$\(|`)\s*""" + re.escape(command.text), call.command)
    return bool(assigned) and any([assigned[1] in expanded_in(printer.text) for printer in printers])

def echoes_lines(ctx, call, reader):
    """Whether it is a `read` whose last variable, which takes the rest of each line, is printed."""
    names = reader.argv[-1:] if reader.name == "read" else []
    printers = [other for other in call.commands if other.name in ctx.settings.secrets.printers and other.to_terminal]
    return any([name in expanded_in(printer.text) for name in names for printer in printers])

def _module(command):
    return list(command.argv[2:3]) if list(command.argv[1:2]) == ["-m"] else []

def _passes_on(ctx, source, stage):
    settings = ctx.settings.secrets
    if stage.name == "xargs":
        return stage.options.operands[:1] in ([], ["echo"])
    is_sent = source.path and shell.like(settings.senders, stage.name)
    return is_sent or "reads" in stage.spec or shell.like(settings.relays, [stage.name] + _module(stage))

def _diverted_to(call, last):
    """The file that a command's output goes to, by its own redirection or by that of a group around it."""
    groups = [other for other in call.commands if not other.name and last.text in other.text and not last.to_terminal]
    redirects = [redirect for command in groups + [last] for redirect in command.redirects]
    targets = [redirect.target for redirect in redirects if redirect.stdout and redirect.op != "<"]
    return targets[-1] if targets and targets[-1] not in ("/dev/stdout", "/dev/stderr", "/dev/tty") else None

def _leaves(ctx, call, first, last, source):
    """Whether what the last command of a pipeline prints reaches the conversation, or a secret file's ordinary copy."""
    target = _diverted_to(call, last)
    if not target:
        return _is_echoed(ctx, call, first) if last.captured else True
    if target == "/dev/null" or source.by_line or not source.path:
        return False
    return not keeps_it_secret(ctx, source.path, files.resolve(target, last.cwd))

def _is_fed_whole(stage, command):
    return stage.piped_from == command and command.name == "cat"

def _past(ctx, stage, source, lines, is_first):
    """The lines that get past one command of a pipeline. None stands for all, whatever they are."""
    if shell.like(ctx.settings.secrets.searchers, stage.name + " "):
        if source.lines == None:
            return [] if stage.options.has("-q -c --quiet --count") else lines
        return _shown_by(stage, lines if lines != None else source.lines)
    if source.by_line and source.path and is_first:
        lines = _picked_by(stage, source, lines)
    return _after_substitution(stage, lines) if source.by_line and stage.name == "sed" else lines

def _reader_of(call, last):
    """A later command that reads the file to which this one's output goes, or None."""
    target = _diverted_to(call, last)
    if not target or target == "/dev/null" or last not in call.commands:
        return None
    path = files.resolve(target, last.cwd)
    later = call.commands[call.commands.index(last) + 1:]
    return ([other for other in later if path in [read.path for read in other.reads]] + [None])[0]

def is_printed(ctx, call, command, source, lines = None):
    """Whether a secret of the source gets past every filter from command on. lines are what it has already picked."""
    stage, picked = command, lines != None
    if source.by_line and not picked:
        lines = source.lines
    for _ in range(_LONGEST_PIPE):
        if masks(ctx, " ".join(stage.argv) if stage.dialect == "posix" else stage.text):
            return False
        if not (picked and stage == command):
            lines = _past(ctx, stage, source, lines, is_first = stage == command or _is_fed_whole(stage, command))
        following = _outermost(stage).piped_to
        if not following and (source.by_line or not source.path):
            following = _reader_of(call, _outermost(stage))
        if not following:
            break
        if not _passes_on(ctx, source, following) and not echoes_lines(ctx, call, following):
            return False  # It feeds a program, as a password feeds `docker login`.
        stage = following
    if lines != None and not any([source.is_secret(line) for line in lines]):
        return False
    return _leaves(ctx, call, command, _outermost(stage), source)
