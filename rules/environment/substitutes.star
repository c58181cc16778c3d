"""Finds a program for which the workspace's fingerprint names a substitute."""

def refuse_replaced(call, fingerprint):
    saved = json.decode(fingerprint, default = None)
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
