"""What a shell command really runs, and what it reads and writes.

Each command gets these fields beside those of the shell module: name (the
program's usual name), spec (its row in rules/shell/programs), options, subcommand,
activity, glances, reads, writes, touches (its writes, even on another machine) and inner
(the commands, statements and calls inside the script or code that it runs).
"""

load("//shell/programs.star", "SHELLS", "describe", "language", "subcommand_of", "wanted")

unwrap = lazy("//shell/wrappers.star", "unwrap")
configured = lazy("//shell/launchers.star", "configured")
effects = lazy("//shell/effects.star", "effects")
redirect = lazy("//shell/paths.star", "redirect")
_carried = lazy("//shell/carried.star", "carried")
_task_steps = lazy("//shell/tasks.star", "task_steps")
_likeliest = lazy("//shell/readings.star", "likeliest")

_STRENGTH = {"neutral": 0, "investigates": 1, "runs": 2, "mutates": 3}

def analyse(ctx, text, dialect, cwd):
    """Returns struct(commands, activity, waits, reads, writes, glances)."""
    commands, reads, writes, activity, waits = [], [], [], "neutral", False
    glances = dialect == "posix" and not any([s in text for s in ("$", '"', "'", "export", "declare", "typeset")])
    for command in walk(ctx, text, dialect, cwd):
        parent = command.parent
        glances = glances and command.glances and not (parent or command.redirects or command.env or command.writes)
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
    return struct(
        commands = commands,
        activity = activity,
        waits = waits,
        reads = reads,
        writes = writes,
        glances = glances,
    )

def walk(ctx, text, dialect, cwd, script = None):
    """Returns every command, statement and call that text runs."""

    # What earlier commands of this text did to files, for the later ones to see.
    disk = struct(ctx = ctx, text = text, written = {}, copied = {}, entered = {}, settings = [], changes = [])
    rules = struct(
        enter = lambda command: _enter(disk, command),
        leave = lambda command: redirect(disk, command),
        language = language,
        wanted = wanted,
    )
    return shell.walk(text, dialect, cwd, rules, script)

def _enter(disk, command):
    name, row = describe(command.dialect, command.program)
    if ("on" in row or "not_on" in row) and not _is_called_on(row, command.argv[0]):
        row = {}
    command.name = name
    options = shell.options(command, row, subcommand_of)
    if options.doubtful and _has_subcommands(name, row):
        options = _likeliest(disk.ctx, command, row)
    spec = options.grammar
    command.spec, command.options = spec, options
    command.subcommand = _subcommand(options)
    command.glances = shell.like(row.get("glances", []), command.subcommand if "looks" in row else name)
    command.reads, command.writes, command.touches = [], [], []
    command.inner, command.owner = [], None
    command.activity = _activity(row, spec, options) if name else "neutral"
    has_output = "output_folder" in spec or "output" in spec and options.has(spec["output"])
    if "reads" in spec or "writes" in spec or "effect" in spec or has_output:
        effects(disk, command)
    if command.remote and command.activity == "mutates":
        command.activity = "runs"
    if "configured_by" in row and (options.has(row["configured_by"]) or command.env or disk.settings):
        return configured(disk, command, row) + unwrap(disk, command)
    steps = unwrap(disk, command) if name and _may_run_more(command, spec) else []
    if "carriers" in spec and options.has(spec["carriers"]):
        steps = _carried(command) + steps
    if "tasks" in row and ("task_flag" not in row or options.has(row["task_flag"])):
        return steps + _task_steps(disk, command, row)
    return steps

def _is_called_on(row, dotted_name):
    return shell.like(row.get("on", "*"), dotted_name) and not shell.like(row.get("not_on", []), dotted_name)

def _has_subcommands(name, row):
    if "subcommands" in row or "looks" in row:
        return True
    return any(["subcommand" in signature for signature in tables.find("signature", "program", name)])

def _subcommand(options):
    """The first operand, but for a count or an assignment, as in `make -j 4 CC=clang test`."""
    for word in options.words[:8]:
        if "=" not in word and not word.isdigit():
            return word
    return ""

def _may_run_more(command, spec):
    if "runs" in spec or "code" in spec:
        cues = spec.get("exec") or spec.get("only_with")
        return not cues or shell.like(cues, command.argv)
    if command.dialect not in SHELLS:
        return False
    first = command.argv[0]
    if "/" in first or "\\" in first:
        return True

    # An unknown name may be a script, a variable or an unheard-of wrapper.
    return not spec and ("." in first or "${" in first or len(command.argv) > 2)

def _activity(row, spec, options):
    if options.has("--help --version") and (options.has("--help") or not options.words):
        return "investigates"
    if "mutating_flags" in spec and options.has(spec["mutating_flags"]):
        return "mutates"
    if "looking_flags" in spec and options.has(spec["looking_flags"]):
        return "investigates"
    if "looks_when_bare" in spec and spec["looks_when_bare"] and not options.operands:
        return "investigates"
    if "looks" in row and options.after(row["looks"]) != None:
        return "investigates"
    if "mutates" in row and options.after(row["mutates"]) != None:
        return "mutates"
    return spec.get("activity", "runs")
