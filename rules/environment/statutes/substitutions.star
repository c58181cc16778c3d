"""Where the workspace prefers one program to another, as in grep → rg, the agent uses it."""

load("//environment/machine.star", "FINGERPRINT_FILE")

def _check(ctx, call):
    saved = json.decode(files.read(ctx.storage + "/.ai/" + FINGERPRINT_FILE, 65536) or "{}", default = None)
    substitutes = saved.get("map") if type(saved) == "dict" else None
    if type(substitutes) != "dict" or not substitutes:
        return None
    for command in call.commands:
        if command.program not in substitutes or not _is_replaceable(command):
            continue
        substitute = _final(substitutes, command.program)
        if substitute and env.which(substitute):
            return deny(
                "substitute",
                action = "substitute-deny",
                target = call.target,
                program = command.program,
                substitute = substitute,
                rank = "preference",
                unless_granted = True,
            )
    return None

def _is_replaceable(command):
    """A path names one program on purpose, and no substitute writes a file as `cat >` does."""
    only_copies = command.program == "cat" and (command.writes or not command.reads)
    return command.argv[0] == command.program and not command.remote and not only_copies

def _final(substitutes, program):
    """The end of the chain, or None if it is circular or not a program's name."""
    for _ in substitutes:
        program = substitutes[program]
        if type(program) != "string" or not re.test(r"^[\w.+-]{1,40}$", program):
            return None
        if program not in substitutes:
            return program
    return None

statute("substitutions", needs_session = True, check = {"pre_tool:shell": _check})
