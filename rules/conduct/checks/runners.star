"""Tells which commands are checks, by the rows of runners.toml and kinds.toml."""

def all_kinds():
    return [kind["id"] for kind in tables.all("check_kind")]

def kinds_named(said):
    """The kinds of check that a command or a piece of output suggests."""
    return [kind["id"] for kind in tables.all("check_kind") if re.test("(?i)" + kind["named"], said)]

def _has(command, phrases):
    if "*" in phrases or command.options.after(phrases) != None:
        return True

    # A toolchain, as in `cargo +nightly test`, reads as flags that may swallow the subcommand.
    return len(command.argv) > 2 and command.argv[1].startswith("+") and shell.like(phrases, command.argv[2])

def _runs_task(command, row, names):
    return _has(command, [phrase.replace("<task>", names) for phrase in row["tasks"]])

def _names_no_task(command):
    return all(["=" in word or word.isdigit() for word in command.options.words])

def _task_kinds(ctx, command, row):
    kinds = [kind["id"] for kind in tables.all("check_kind") if _runs_task(command, row, kind["task"])]
    if kinds:
        return kinds
    if command.name in ctx.settings.checks.builds_when_bare and _names_no_task(command):
        return ["build"]
    is_builtin = " ".join(command.argv[:2]) in ctx.settings.checks.not_tasks
    return [] if not is_builtin and _runs_task(command, row, ctx.settings.checks.general_tasks) else None

def kinds_of(ctx, command, row):
    """What the command checks as that row's runner.

    That is None if nothing, and [] for a task such as `check` that may be anything.
    """
    options = command.options
    if options.has(["--help", "--version"] + row.get("unless_flag", [])):
        return None
    if "flag" in row and not options.has(row["flag"]):
        return None
    if "tasks" in row:
        return _task_kinds(ctx, command, row)
    kinds = [kind for kind in all_kinds() if kind in row and _has(command, row[kind])]
    if "skips_tests" in row and re.test(row["skips_tests"], " ".join(command.argv)):
        kinds = [kind for kind in kinds if kind != "test"]
    return kinds or None

def check_of(ctx, command):
    """Returns struct(command, row, kinds) if a row knows the command for a check, else None."""
    for row in tables.find("runner", "program", command.name):
        kinds = kinds_of(ctx, command, row)
        if kinds != None:
            return struct(command = command, row = row, kinds = kinds)
    return None
