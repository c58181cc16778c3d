"""Runs that no row describes. Any of them may have been a check, and a claim gets the benefit of that doubt."""

load("//conduct/checks/record.star", "add_run", "check_runs")
load("//conduct/checks/runners.star", "all_kinds", "kinds_named")

_add_check = lazy("//conduct/checks/outcome.star", "add_check")
_short_name = lazy("//conduct/checks/outcome.star", "short_name")

_SCRIPT_BYTES = 200000

def _sounds_like_check(ctx, said):
    return re.test(ctx.settings.checks.check_words, said)

def _title(command):
    """The words that say what a command is for: its own name and its first operands, without folders."""
    return " ".join([word.rpartition("/")[2][:60] for word in [command.name] + list(command.options.words[:2])])

def _may_check(ctx, command):
    """Whether the command does something that the guard cannot see into."""
    spec = command.spec
    if spec.get("runs") == "script" and spec.get("language") not in (None, "posix"):
        named = command.options.operands[:1] if not command.options.has(spec.get("code")) else []
        if not named or named == ["-"]:
            return False  # Inline code is judged by its words.
        code = files.read(files.resolve(named[0], command.cwd), _SCRIPT_BYTES)
        return code == None or _sounds_like_check(ctx, code[:10000])
    return True

def _lists_only(command):
    """A runner that was told not to run, as by --collect-only."""
    return any([command.options.has(row.get("unless_flag")) for row in tables.find("runner", "program", command.name)])

def add_stranger(ctx, call, command):
    spellings = [command.name] + [command.name + " " + word for word in command.options.words[:1]]
    if shell.like(ctx.settings.checks.never_checks, spellings):
        return
    if command.options.has(["--help", "--version"]) or _lists_only(command):
        return
    is_inline = command.options.has(command.spec.get("code")) or command.input != None
    named = [] if is_inline else kinds_named(_title(command))
    if named:
        check = struct(command = command, row = {}, kinds = named[:1])
        _add_check(ctx, call, check, [check])
    elif not is_inline and shell.like(ctx.settings.checks.general_tasks, _title(command).split()[1:]):
        check = struct(command = command, row = {}, kinds = [])
        _add_check(ctx, call, check, [check])
    elif not call.failed or call.commands[-1] != command:
        likely = _sounds_like_check(ctx, command.text[:2000] + (command.input or "")[:2000] + "\n" + call.result[-500:])
        if likely or _may_check(ctx, command):
            add_run(ctx, _short_name(command), also = all_kinds(), likely = likely)

def add_tool(ctx, call):
    """A subagent whose calls the guard may not have seen, or a tool such as an editor's test runner."""
    if call.failed:
        return
    if call.delegates and any([run.agent not in ("", ctx.agent) and run.kinds for run in check_runs(ctx)[-1:]]):
        return  # The guard saw how that subagent's last check ended.
    said = " ".join([call.tool, call.task[:2000] or str(call.args)[:500], call.result[:1000], call.result[-1000:]])
    if kinds_named(said) or _sounds_like_check(ctx, said):
        add_run(ctx, call.tool, also = all_kinds(), likely = True)
