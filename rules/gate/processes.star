"""Whether a command ends every process of a general runtime, and so other people's programs too."""

load("//shell/lineage.star", "piped_into")

_LISTERS = "pgrep|pidof|get-process|gps"

def _is_runtime(ctx, name):
    plain = shell.program(name.strip("^$*'\"").removesuffix(".").replace("[", "").replace("]", ""))
    return shell.like(ctx.settings.risk.runtimes, plain.rstrip("0123456789."))

def _any_runtime(ctx, patterns):
    return any([_is_runtime(ctx, name) for pattern in patterns for name in pattern.strip("()").split("|")])

def _piped_names(command):
    """The name that a listing looks for, unless something narrows it further."""
    names = []
    for feeder in piped_into(command if command.piped_from else command.parent or command):  # as past xargs
        if feeder.options.has("-n -o -P") and feeder.program == "pgrep":
            return []
        if shell.like("head|tail|where|where-object|?|select|select-object", feeder.program):
            return []
        if shell.like(_LISTERS, feeder.program) or feeder.name == "grep" and not feeder.options.has("-v"):
            names.append(feeder.options.operands[:1])
    return names[0] if len(names) == 1 else []

def _substituted_names(command):
    found = re.find_all(r"[(`]\s*(?:pgrep|pidof)(?:\s+-[fxi]+)*\s+(\S+?)\s*[)`]", command.text)
    return [match[1] for match in found]

def kills_runtime(ctx, command, operands):
    if command.name == "kill":
        return _any_runtime(ctx, _substituted_names(command) + _piped_names(command))
    if command.name == "pkill":
        operands = operands[-1:]
    named = operands + command.options.values("/im -im -Name -ProcessName")
    return _any_runtime(ctx, named or _piped_names(command))
