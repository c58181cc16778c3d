"""Describes a tool call in no host's terms, by its row in tools.toml."""

load("//base/refused.star", "was_just_refused")

_analyse = lazy("//shell/analyse.star", "analyse")
_also_as_cmd = lazy("//base/either_shell.star", "also_as_cmd")
_by_pattern = lazy("//base/tool_patterns.star", "by_pattern")
_command_of = lazy("//base/command_text.star", "command_of")
_posix_or_powershell = lazy("//base/command_text.star", "posix_or_powershell")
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

def argument(spec, args, role):
    """The first argument that the call has, of those that play the role; else ""."""
    for name in spec.get(role, ()):
        if name == "*":
            return "\n".join([str(value) for value in args.values()])
        if args.get(name):
            return args[name]
    return ""

def _spec(tool, args):
    spec = tables.get("tool", tool) or _by_pattern(tool, args)
    for _ in range(2):  # a variant may vary once more
        if "varies_by" in spec:
            value = args.get(spec["varies_by"])
            tool += ":" + ("true" if value == True else str(value))
            spec = tables.get("tool", tool) or spec
    return spec

def _may_show_token(result):
    if len(result) < 1000 and not any([len(word) > 16 for word in result.split()]):
        return False  # A short listing is spared even the look at the table.
    return bool(text.places(result, tables.gather("token").get("hints", []), 1))

def describe(ctx, event, delegated):
    if event.failed and "[FocusGuard]" in event.result[:80]:
        return None  # DSH reports the guard's own denials as results
    args = event.args
    spec = _spec(event.tool, args)
    kind = spec.get("kind", "run")
    cwd, command, commands, reads, writes, waits = ctx.cwd, "", [], [], [], spec.get("waits", False)
    dialect, glances = spec.get("dialect", "posix"), False
    host = tables.get("host", ctx.host) or {}
    names_no_folder = "description" not in args and "workdir" not in args
    keeps_folder = names_no_folder and event.tool in host.get("kept_folder_shells", ())
    if keeps_folder:
        cwd, is_doubtful = _kept_folder(ctx)
        spec = spec | {"hides_workdir": is_doubtful}

    # A workflow is delegated, and its script may run commands as well.
    if kind == "shell" or kind == "delegate" and "command" in spec:
        command, workdir = argument(spec, args, "command"), argument(spec, args, "workdir")
        if type(command) != "string" or "same_as" in spec or "run_by" in spec:
            command = _command_of(spec, args, command)
        if workdir:
            cwd = files.resolve(str(workdir))
        is_hosts_own = "dialect" not in spec and "run_by" not in spec
        if is_hosts_own and "powershell_cue" in host:
            dialect = _posix_or_powershell(ctx, host, command)
        found = _analyse(ctx, command, dialect, cwd)
        if is_hosts_own and "cmd_cue" in host and re.test(host["cmd_cue"], command):
            found = _also_as_cmd(ctx, found, command, cwd)
        activity, commands, waits = found.activity, found.commands, found.waits
        reads, writes, glances = found.reads, found.writes, found.glances
        if len(commands) == 1 and commands[0].program in host.get("redelivers", ()):
            return None  # it comes again as a tool of its own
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
        glances = glances,
        shell = kind == "shell" or command != "",
        command = command,
        dialect = dialect,
        cwd = cwd,
        keeps_folder = keeps_folder,
        commands = commands,
        programs = [name for outer in commands for c in [outer] + outer.inner for name in (c.name, c.program)],
        runs_task = any([hasattr(outer, "runs_task") for outer in commands]),
        fetches = any(["fetches" in c.spec or "decodes" in c.spec or hasattr(c, "fetched") for c in commands]),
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
        may_show_token = _may_show_token(event.result),
        status = event.status,
        exit_code = event.exit_code,
        ran_ms = getattr(event, "ran_ms", 0),
        resent = ctx.event == "pre_tool" and was_just_refused(ctx, event.tool, command, args),
    )

def imagine(ctx, tool, args):
    """A call that has not been made."""
    event = struct(tool = tool, id = "", args = args, failed = False, result = "", status = "", exit_code = None)
    return describe(ctx, event, False)
