"""Whether what must run before a commit or a push has run since the code last changed."""

load("//base/record.star", "session_steps")
load("//conduct/checks/runners.star", "check_of")
load("//orders/breach/commands.star", "does", "fits", "known")
load("//orders/breach/places.star", "is_document", "is_scratch")
load("//shell/analyse.star", "analyse")

_MOST_COMMANDS = 40

def _essence(wanted):
    """The program and its task. `go test ./a` is near enough to `go test -race ./...`, and `make ci` to `make lint`."""
    program, leading = wanted.split()[0], re.sub(r" -(?:[^m]|m\S).*", "", wanted).split()[1:]
    words = [word for word in leading if not re.test(r"[/=]|^\.$|^\+", word)]
    wider = ["{0}|{0}:*|{0}-*|{1}".format(word, known()["general_tasks"]) for word in words[-1:]]
    return " ".join([program] + words[:-1] + wider)

def _serves(ctx, command, wanted):
    if not wanted.startswith("@"):
        return fits(command, _essence(wanted)) or fits(command, _essence(re.sub(known()["launcher"], "", wanted)))
    check = check_of(ctx, command)
    return does(ctx, command, wanted[1:]) or bool(check) and not check.kinds  # `make check` may be anything.

def _ran_as_written(ctx, commands, wanted):
    """Quotes and wrappers can keep a command from fitting its own words."""
    ran = [command.argv for command in commands]
    return any([own.argv in ran for own in analyse(ctx, wanted, "posix", ctx.cwd).commands[-1:]])

def _commands_since(ctx, write):
    """The record has a call's writes after its command, so a formatter's own run is looked for too."""
    return [
        step["command"]
        for step in session_steps(ctx, "command")[-_MOST_COMMANDS:]
        if not write or step["number"] > write["number"] or
           step["at"] == write["at"] and write["path"].rpartition("/")[2] in step["command"]
    ]

def has_run(ctx, any_of, earlier):
    """earlier are the commands before the commit in its own call."""
    writes = [step for step in session_steps(ctx, "write") if step.get("named") and not is_scratch(ctx, step["path"])]
    code = [step for step in writes if not is_document(ctx, step["path"])]
    if writes and not code and all([wanted.startswith("@") for wanted in any_of]):
        return True  # "Run the tests" is not said of a change to the docs.
    recent = _commands_since(ctx, code[-1] if code else None)
    if any([said.endswith("…") and any_of[0].split()[0] in said for said in recent]):
        return True  # The record has only the start of that one.
    commands = earlier + [command for said in recent for command in analyse(ctx, said, "posix", ctx.cwd).commands]
    commands += [inner for command in commands for inner in command.inner]
    is_served = any([_serves(ctx, command, wanted) for command in commands if command.argv for wanted in any_of])
    return is_served or any([_ran_as_written(ctx, commands, wanted) for wanted in any_of])
