"""Compares a single pipeline's output with what its last stage promises."""

def contradiction(ctx, call):
    """Says what does not fit, or returns None."""
    typed = call.command.strip().replace("2>&1", "")
    if any([mark in typed for mark in (";", "&", "\n", "||", "$(", "`")]) or not call.commands:
        return None
    lines = _output(call)
    last = call.commands[-1]

    # Error messages bypass the pipe, and anything that builds or tests prints some.
    if last.program == "head" and typed.rpartition("|")[2].split()[:1] == ["head"] and (call.investigates or "2>" in call.command):
        limit = _head_limit(last.argv[1:])
        if limit != None and len(lines) > limit:
            return ctx.say("too-many-lines", limit = limit, count = len(lines))
    if _lists_each_once(call.commands[0]) and all([command.program in ("head", "tail", "sort", "grep") and "-o" not in command.argv for command in call.commands[1:]]):
        paths = [line for line in lines if ("/" in line.split()[0] or "\\" in line.split()[0]) and not line.split()[0].endswith(":")]
        if len(set(paths)) < len(paths):
            return ctx.say("repeated-paths")
    return None

def _output(call):
    """The lines, less the host's own and the programs' complaints."""
    noise = tuple([command.program + ":" for command in call.commands] + ["warning:", "fatal:", "error:", "[exit code", "(no output)", "Shell cwd was"])
    lines = [line.strip() for line in call.result.partition("[stderr]")[0].splitlines()]
    return [line for line in lines if line and not line.startswith(noise)]

def _head_limit(arguments):
    found = re.search(r"^(?:-n ?|--lines[= ]|-)(\d{1,9})(?: [^\s*?\[{$]+)?$", " ".join(arguments))
    return int(found[1]) if found else None

def _lists_each_once(command):
    arguments = command.argv[1:]
    if command.program == "find":
        one_root = len(arguments) < 2 or arguments[1].startswith(("-", "(", "!"))
        return one_root and not [word for word in arguments if word.startswith(("-exec", "-ok", "-printf"))] and len([word for word in arguments if word == "-print"]) < 2
    overlapping = [word for word in arguments if word.startswith(("--modified", "--deleted", "--format")) or re.test("^-[a-z]*[md]", word)]
    return command.program == "git" and command.subcommand in ("ls-files", "ls-tree") and not overlapping
