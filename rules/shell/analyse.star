"""What a shell command really runs, and what it reads and writes.

Each command gets these fields beside those of the shell module: name (the
program's usual name), spec (its row in rules/shell/programs), options, subcommand,
activity, reads, writes, touches (its writes, even on another machine) and inner
(the commands, statements and calls inside the script or code that it runs).
"""

load("//shell/programs.star", "SHELLS", "describe", "language", "subcommand_of", "wanted")

unwrap = lazy("//wrappers.star", "unwrap")
configured = lazy("//shell/launchers.star", "configured")
effects = lazy("//shell/effects.star", "effects")
redirect = lazy("//shell/paths.star", "redirect")

_STRENGTH = {"neutral": 0, "investigates": 1, "runs": 2, "mutates": 3}

def analyse(ctx, text, dialect, cwd):
    """Returns struct(commands, activity, waits, reads, writes)."""
    commands, reads, writes, activity, waits = [], [], [], "neutral", False
    for command in walk(ctx, text, dialect, cwd):
        parent = command.parent
        if parent and (parent.owner or command.script or command.dialect not in SHELLS):
            command.owner = parent.owner or parent
            command.owner.inner.append(command)
        elif command.name or command.redirects:
            commands.append(command)
            reads += command.reads
            writes += command.writes
            waits = waits or "waits" in command.spec
            if _STRENGTH[command.activity] > _STRENGTH[activity]:
                activity = command.activity
    return struct(commands = commands, activity = activity, waits = waits, reads = reads, writes = writes)

def walk(ctx, text, dialect, cwd, script = None):
    """Returns every command, statement and call that text runs."""

    # What earlier commands of this text did to files, for the later ones to see.
    disk = struct(ctx = ctx, written = {}, copied = {}, entered = {}, settings = [], changes = [])
    rules = struct(
        enter = lambda command: _enter(disk, command),
        leave = lambda command: redirect(disk, command),
        language = language,
        wanted = wanted,
    )
    return shell.walk(text, dialect, cwd, rules, script)

def _enter(disk, command):
    name, row = describe(command.dialect, command.program)
    if "on" in row and not shell.like(row["on"], command.argv[0]) or "not_on" in row and shell.like(row["not_on"], command.argv[0]):
        row = {}
    options = shell.options(command, row, subcommand_of)
    spec = options.grammar
    command.name, command.spec, command.options = name, spec, options
    command.subcommand = "".join(options.words[:1]) if "subcommands" in row else ""
    command.reads, command.writes, command.touches = [], [], []
    command.inner, command.owner = [], None
    command.activity = _activity(row, spec, options) if name else "neutral"
    if "reads" in spec or "writes" in spec or "effect" in spec or "output" in spec or "output_folder" in spec:
        effects(disk, command)
    if command.remote and command.activity == "mutates":
        command.activity = "runs"
    if "configured_by" in row and (options.has(row["configured_by"]) or command.env or disk.settings):
        return configured(disk, command, row) + unwrap(disk, command)
    return unwrap(disk, command) if name and _may_run_more(command, spec, options) else None

def _may_run_more(command, spec, options):
    if "runs" in spec or "code" in spec:
        cues = spec.get("exec") or spec.get("only_with")
        return not cues or shell.like(cues, command.argv)
    if command.dialect not in SHELLS:
        return False
    first = command.argv[0]
    return "/" in first or "\\" in first or not spec and ("." in first or "${" in first or len(command.argv) > 2)

def _activity(row, spec, options):
    if options.has("--help --version") and (options.has("--help") or not options.words):
        return "investigates"
    if "mutating_flags" in spec and options.has(spec["mutating_flags"]):
        return "mutates"
    if "looking_flags" in spec and options.has(spec["looking_flags"]) or spec.get("looks_when_bare") and not options.operands:
        return "investigates"
    if "looks" in row and options.after(row["looks"]) != None:
        return "investigates"
    if "mutates" in row and options.after(row["mutates"]) != None:
        return "mutates"
    return spec.get("activity", "runs")
