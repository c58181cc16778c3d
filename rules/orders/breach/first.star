"""Whether what must run before a commit or a push has run since the code last changed."""

load("//base/record.star", "session_steps")
load("//conduct/checks/runners.star", "check_of")
load("//orders/breach/commands.star", "does", "fits")
load("//orders/breach/places.star", "is_document", "is_scratch")
load("//shell/analyse.star", "analyse")

_MOST_COMMANDS = 40

def _essence(wanted):
    """The program and what it is to do. `go test ./pkg` is near enough to `go test -race ./...`."""
    words = wanted.split()
    flags = [index for index, word in enumerate(words) if word.startswith("-") and word != "-m"]
    return " ".join(words[:1] + [word for word in words[1:(flags + [len(words)])[0]] if "/" not in word and word != "." and "=" not in word])

def _serves(ctx, command, wanted):
    if not wanted.startswith("@"):
        tool = re.sub(r"^(?:(?:uv|poetry|pdm|pipenv) run|npx|bunx|(?:pnpm|bundle) exec|python3? -m) ", "", wanted)
        return fits(command, _essence(wanted)) or fits(command, _essence(tool))
    check = check_of(ctx, command)
    return does(ctx, command, wanted[1:]) or bool(check) and not check.kinds  # `make check` may be anything.

def _recent_commands(ctx):
    writes = [step for step in session_steps(ctx, "write") if step.get("named") and files.within(step["path"], ctx.workspace)]
    changes = [step["at"] for step in writes if not is_document(ctx, step["path"]) and not is_scratch(ctx, step["path"])]
    last = ([step for step in writes if changes and step["at"] == changes[-1]] or [{"number": 0}])[-1]
    steps = session_steps(ctx, "command")
    is_same_call = lambda step: last.get("at") == step["at"] and step["number"] < last["number"] and files.relative(last["path"]).rpartition("/")[2] in step["command"]
    return [step["command"] for step in steps if step["number"] > last["number"] or is_same_call(step)][-_MOST_COMMANDS:]

def has_run(ctx, any_of, earlier):
    """earlier are the commands before the commit in its own call."""
    recent = _recent_commands(ctx)
    if [said for said in recent if said.endswith("…")]:
        return True  # The record has only the start of that one.
    commands = earlier + [command for said in recent for command in analyse(ctx, said, "posix", ctx.cwd).commands]
    commands += [inner for command in commands for inner in command.inner]
    return any([_serves(ctx, command, wanted) for command in commands if command.argv for wanted in any_of])
