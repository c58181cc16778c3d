"""Finds the rows of rules/sentinel.toml in the commands that a call would run. Text that is only data shows none."""

_DEPTH = 32

def _launcher(command):
    """The command that runs this one from its own words, as sudo does."""
    return command.parent if command.parent and command.parent.spec.get("runs") == "words" else None

def _feeders(command):
    """The commands whose output is piped to command, or to a wrapper such as sudo around it."""
    found = []
    for _ in range(_DEPTH):
        if not command or command.captured and not command.piped_from:
            break
        if command.piped_from:
            found.append(command.piped_from)
        command = command.piped_from or _launcher(command)
    return found

def _runs_input(command):
    """Whether an interpreter takes its program, and not only its data, from standard input."""
    spec, options = command.spec, command.options
    if spec.get("runs") != "script":
        return False
    if options.has(spec.get("code")) or options.has(spec.get("module")) or options.has(spec.get("harmless")):
        return False
    return options.operands[:1] in ([], ["-"], ["/dev/stdin"]) or options.has(spec.get("from_input"))

def _runs_output(command):
    """Whether an interpreter's program is what another command prints: sh -c "$(…)" or sh <(…)."""
    return command.spec.get("runs") == "script" and re.test(r"""^\S+(\s+-\S+)*\s+["']?([$<]\(|`)""", command.text)

_CONDITIONS = {
    "piped": lambda command: bool(_feeders(command)),
    "piped-onward": lambda command: bool(command.piped_to or command.parent and command.parent.piped_to),
    "runs-input": _runs_input,
    "runs-output": _runs_output,
}

def _shows(row, command, call):
    if "program" in row and not shell.like(row["program"], command.name):
        return False
    if "flag" in row and not command.options.has(row["flag"]):
        return False
    if not all([shell.like(pattern, command.argv[1:]) for pattern in row.get("arguments", [])]):
        return False
    if "last_operand" in row and not shell.like(row["last_operand"], command.options.operands[-1:]):
        return False
    if "redirect" in row and not shell.like(row["redirect"], [r.target for r in command.redirects if r.op != "<"]):
        return False
    if "fed_by" in row and not shell.like(row["fed_by"], [feeder.name for feeder in _feeders(command)]):
        return False
    if not all([_CONDITIONS[name](command) for name in row.get("when", [])]):
        return False
    if "pattern" in row and not re.test(row["pattern"], command.text):
        return False
    if "unless" in row and re.test(row["unless"], command.text):
        return False
    return "beside" not in row or re.test(row["beside"], call.command)

def signals_in(call):
    """The rows that some command shows, each once, heaviest first."""
    commands = [command for outer in call.commands for command in [outer] + outer.inner]
    found = [row for row in tables.all("signal") if any([_shows(row, command, call) for command in commands])]
    return sorted(found, key = lambda row: -row["weight"])
