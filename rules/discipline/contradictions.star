"""Compares a single pipeline's output with what its last stage promises."""

_JOINERS = (";", "&", "\n", "||", "$(", "`")
_HOSTS_OWN = ["warning:", "fatal:", "error:", "[exit code", "(no output)", "Shell cwd was"]

def contradiction(ctx, call):
    """Says what does not fit, or returns None."""
    typed = call.command.strip().replace("2>&1", "")
    if any([mark in typed for mark in _JOINERS]) or not call.commands:
        return None
    lines = _output(call)
    limit = _promised_lines(call, typed)
    if limit != None and len(lines) > limit:
        return ctx.say("too-many-lines", limit = limit, count = len(lines))
    if _lists_each_once(call.commands[0]) and all([_keeps_lines_whole(command) for command in call.commands[1:]]):
        paths = [line for line in lines if _is_path(line.split()[0])]
        if len(set(paths)) < len(paths):
            return ctx.say("repeated-paths")
    return None

def _output(call):
    """The lines, less the host's own and the programs' complaints."""
    noise = tuple([command.program + ":" for command in call.commands] + _HOSTS_OWN)
    lines = [line.strip() for line in call.result.partition("[stderr]")[0].splitlines()]
    return [line for line in lines if line and not line.startswith(noise)]

def _promised_lines(call, typed):
    """Error messages bypass the pipe, and anything that builds or tests prints some."""
    last = call.commands[-1]
    ends_in_head = last.program == "head" and typed.rpartition("|")[2].split()[:1] == ["head"]
    if not ends_in_head or not (call.investigates or "2>" in call.command):
        return None
    found = re.search(r"^(?:-n ?|--lines[= ]|-)(\d{1,9})(?: [^\s*?\[{$]+)?$", " ".join(last.argv[1:]))
    return int(found[1]) if found else None

def _is_path(word):
    return ("/" in word or "\\" in word) and not word.endswith(":")

def _keeps_lines_whole(command):
    return command.program in ("head", "tail", "sort", "grep") and "-o" not in command.argv

def _lists_each_once(command):
    arguments = command.argv[1:]
    if command.program == "find":
        has_one_root = len(arguments) < 2 or arguments[1].startswith(("-", "(", "!"))
        prints_more = any([word.startswith(("-exec", "-ok", "-printf")) for word in arguments])
        return has_one_root and not prints_more and len([word for word in arguments if word == "-print"]) < 2
    overlaps = any([re.test("^(?:--modified|--deleted|--format|-[a-z]*[md])", word) for word in arguments])
    return command.program == "git" and command.subcommand in ("ls-files", "ls-tree") and not overlaps
