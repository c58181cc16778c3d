"""Describes a tool call in no host's terms, by its row in tools.toml."""

load("//base/refused.star", "was_just_refused")

_analyse = lazy("//shell/analyse.star", "analyse")
_also_as_cmd = lazy("//base/either_shell.star", "also_as_cmd")
_by_pattern = lazy("//base/tool_patterns.star", "by_pattern")
_kept_folder = lazy("//base/kept_folder.star", "kept_folder")
_file_effects = lazy("//base/file_tools.star", "file_effects")

_ACTIVITY = {
    "read": "investigates",
    "search": "investigates",
    "web": "investigates",
    "write": "mutates",
    "edit": "mutates",
    "patch": "mutates",
    "delegate": "delegates",
    "guard": "neutral",
    "neutral": "neutral",
    "run": "runs",
}

def _quoted(word):
    return "'" + word.replace("'", "'\\''") + "'"

def argument(spec, args, role):
    """The first argument that the call has, of those that play the role; else ""."""
    for name in spec.get(role, ()):
        if name == "*":
            return "\n".join([str(value) for value in args.values()])
        if args.get(name):
            return args[name]
    return ""

def _command(spec, args):
    if "same_as" in spec:
        return spec["same_as"]
    if "words" in spec:
        return " ".join([spec["run_by"]] + [_quoted(str(args[name])) for name in spec["words"] if args.get(name)])
    command = argument(spec, args, "command")
    if type(command) == "list":
        return " ".join([_quoted(str(word)) for word in command])
    if command and "run_by" in spec:
        return spec["run_by"] + " " + _quoted(str(command))
    return str(command)

def _spec(tool, args):
    spec = tables.get("tool", tool) or _by_pattern(tool, args)
    for _ in range(2):  # a variant may vary once more
        if "varies_by" in spec:
            value = args.get(spec["varies_by"])
            tool += ":" + ("true" if value == True else str(value))
            spec = tables.get("tool", tool) or spec
    return spec

def _dialect(ctx, spec, command):
    host = tables.get("host", ctx.host) or {}
    if "powershell_cue" not in host or "dialect" in spec or "run_by" in spec:
        return spec.get("dialect", "posix")
    if ctx.cwd[1:2] != ":" and ctx.settings.environment.os not in ("windows", "win32"):
        begins_so = command.lstrip().startswith(("$", "@", "[")) and re.test(r"^\s*(?:%s)" % host["powershell_cue"], command)
        return "powershell" if begins_so else "posix"
    first = re.search(r"(?:^|[;{(|\n])\s*(?:%s)|(%s)" % (host["powershell_cue"], host["posix_cue"]), command)
    return "posix" if first and first[1] else "powershell"

def _read_shell(ctx, spec, command, dialect, cwd):
    found = _analyse(ctx, command, dialect, cwd)
    cmd_cue = (tables.get("host", ctx.host) or {}).get("cmd_cue")
    if cmd_cue and "dialect" not in spec and "run_by" not in spec and re.test(cmd_cue, command):
        return _also_as_cmd(ctx, found, command, cwd)
    return found

def _comes_again_as_a_tool(ctx, commands):
    return len(commands) == 1 and commands[0].program in (tables.get("host", ctx.host) or {}).get("redelivers", ())

def _token_hints():
    return tables.gather("token").get("hints", [])

def _keeps_folder(ctx, tool, args):
    if "description" in args or "workdir" in args:
        return False
    return tool in (tables.get("host", ctx.host) or {}).get("kept_folder_shells", ())

def describe(ctx, event, delegated):
    if event.failed and "[FocusGuard]" in event.result[:80]:
        return None  # DSH reports the guard's own denials as results
    args = event.args
    spec = _spec(event.tool, args)
    kind = spec.get("kind", "run")
    cwd, command, commands, reads, writes, waits = ctx.cwd, "", [], [], [], spec.get("waits", False)
    dialect = spec.get("dialect", "posix")
    keeps_folder = kind == "shell" and _keeps_folder(ctx, event.tool, args)
    if keeps_folder:
        cwd, is_doubtful = _kept_folder(ctx)
        spec = spec | {"hides_workdir": is_doubtful}

    # A workflow is delegated, and its script may run commands as well.
    if kind == "shell" or kind == "delegate" and "command" in spec:
        command, workdir = _command(spec, args), argument(spec, args, "workdir")
        if workdir:
            cwd = files.resolve(str(workdir))
        dialect = _dialect(ctx, spec, command)
        found = _read_shell(ctx, spec, command, dialect, cwd)
        activity, commands, waits = found.activity, found.commands, found.waits
        reads, writes = found.reads, found.writes
        if _comes_again_as_a_tool(ctx, commands):
            return None
        target = command
        if kind == "delegate":
            activity = "delegates"
        if "carries_calls" in spec and not any([outer.inner for outer in commands]):
            kind, activity, command, commands, target = "neutral", "neutral", "", [], ""
    else:
        activity = _ACTIVITY[kind]
        names_files = "path" in spec or kind == "patch"
        reads, writes, target = _file_effects(spec, args) if names_files else ([], [], "")

    return struct(
        tool = event.tool,
        id = event.id,
        args = args,
        spec = spec,
        kind = kind,
        investigates = activity == "investigates",
        mutates = activity == "mutates",
        delegates = activity == "delegates",
        runs = activity == "runs",
        neutral = activity == "neutral",
        searches = kind == "search",
        waits = waits,
        shell = kind == "shell" or command != "",
        command = command,
        dialect = dialect,
        cwd = cwd,
        keeps_folder = keeps_folder,
        commands = commands,
        runs_task = any([hasattr(outer, "runs_task") for outer in commands]),
        foreign = kind != "guard" and spec.get("id", "any-").startswith("any-"),
        reads = reads,
        writes = writes,
        target = text.cut(text.one_line(text.cut(target or event.tool, 2000)), 160),
        sends_prompt = "sends_prompt" in spec,
        guard_tool = spec.get("guard_tool", ""),
        task = str(argument(spec, args, "task")),
        from_subagent = ctx.agent != "",
        delegated = delegated,
        failed = event.failed,
        result = event.result,
        may_show_token = len(event.result) > 16 and bool(text.places(event.result, _token_hints(), 1)),
        status = event.status,
        exit_code = event.exit_code,
        resent = ctx.event == "pre_tool" and was_just_refused(ctx, event.tool, command, args),
    )

def imagine(ctx, tool, args):
    """A call that has not been made."""
    event = struct(tool = tool, id = "", args = args, failed = False, result = "", status = "", exit_code = None)
    return describe(ctx, event, False)
