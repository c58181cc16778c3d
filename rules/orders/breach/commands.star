"""Whether a command is the one that an order names."""

load("//shell/lineage.star", "wrappers")

_check_of = lazy("//conduct/checks/runners.star", "check_of")
_session_steps = lazy("//base/record.star", "session_steps")

def known():
    return tables.get("order_calls", "all")

def own_commands(ctx, call):
    """What the agent itself runs: its inline code and its own scripts too, but not the project's tasks and scripts."""
    inner = [command for outer in call.commands if not hasattr(outer, "runs_task") for command in outer.inner]
    written = [step["path"] for step in _session_steps(ctx, "write")] if any([c.script for c in inner]) else []
    written += [write.path for write in call.writes] if inner else []
    own = call.commands + [command for command in inner if not command.script or command.script in written]
    return [command for command in own if command.argv and not command.remote]

def _spellings(word):
    return "|".join([word] + [same for same in known()["spellings"] if set(word.split("|")) & set(same.split("|"))])

def _has_flag(command, flag, is_alone):
    """A flag that is banned alone has its short form only in git: elsewhere `-f` is often a file."""
    choices = (flag if is_alone and command.name != "git" else _spellings(flag)).split("|")
    if [word for word in command.argv[1:] if word in choices or word.partition("=")[0] in choices]:
        return True
    is_cluster = re.test(r"^-[A-Za-z]{2,4}$", flag)
    if is_cluster:
        return all([command.options.has(_spellings("-" + letter).split("|")) for letter in flag[1:].elems()])
    return len(flag) > 1 and flag != "--" and "=" not in flag and command.options.has(choices)

def _without_run(program, words):
    return words[1:] if words[:1] == ["run"] and len(words) > 1 and shell.like(known()["managers"], program) else words

def operands_of(command):
    return _without_run(command.name, [word for word in command.options.words if "=" not in word[1:] or "==" in word])

def _lies_elsewhere(given, program):
    """`dev/run-tests` is not `python/run-tests`."""
    folders = [path.replace("\\", "/").split("/")[-2:-1] for path in (given, program)]
    return all([folder not in ([], ["."], [".."]) for folder in folders]) and folders[0] != folders[1]

def _is_program(command, program):
    if program.startswith("-") or shell.like(program.rpartition("/")[2], [command.name, command.program]):
        return not _lies_elsewhere(command.argv[0], program)
    is_script = "." in program and command.spec.get("runs") == "script"
    return is_script and shell.like("{0}|*/{0}".format(program.removeprefix("./")), command.argv[1:3])

def _has_operand(words, wanted):
    choices = _spellings(wanted.strip("'\"").rstrip("/") or wanted)
    return shell.like(choices, [word.rstrip("/") or word for word in words])

def _has_another_subcommand(command, wanted):
    """`docker compose run app up` is not `docker compose up`. What follows a flag may be its value."""
    words = command.argv
    if len(wanted) < 2 or wanted[0] not in words or wanted[1] not in words or wanted[1][0] == "-":
        return False
    if shell.like([known()["listing"], known()["managers"], known()["many_targets"]], [command.name, wanted[0]]):
        return False
    between = words[words.index(wanted[0]):words.index(wanted[1])]
    return any([before[0] != "-" and word[:1].isalpha() for before, word in zip(between, between[1:]) if before])

def fits(command, pattern):
    """pattern is a program with some of its words, or a flag alone."""
    words = pattern.split()
    if not _is_program(command, words[0]):
        return False
    wanted = words if words[0].startswith("-") else _without_run(command.name, words[1:])
    if wanted and not wanted[0].startswith("-") and "=" not in wanted[0]:
        tasks = operands_of(command)[:None if shell.like(known()["many_targets"], command.name) else 1]
        if not _has_operand(tasks, wanted[0]):
            return False
    if _has_another_subcommand(command, wanted):
        return False
    given, is_alone = command.argv[1:], words[0].startswith("-")
    return all([_has_flag(command, word, is_alone) if word[0] == "-" else _has_operand(given, word) for word in wanted])

def fits_any(command, patterns):
    return any([fits(command, pattern) for pattern in patterns])

def _names_a_package(command):
    return any([word != "install" and not word.startswith(".") for word in operands_of(command)[1:]])

def _takes_files(ctx, command):
    """`pytest deploy` and `mkdir deploy` name a folder."""
    has_tasks = shell.like(known()["many_targets"], command.name) or "subcommands" in command.spec
    return not has_tasks and ("writes" in command.spec or _check_of(ctx, command))

def does(ctx, command, thing_id):
    """Whether a command does the deed, or runs the thing."""
    thing = tables.get("order_thing", thing_id)
    if thing.get("with_operand") and not _names_a_package(command):
        return False
    if "check" in thing:
        check = _check_of(ctx, command)
        return bool(check) and thing["check"] in check.kinds
    if not fits_any(command, thing.get("commands", [])) or fits_any(command, thing.get("but", [])):
        return False
    return not (thing["commands"][0].startswith("* ") and _takes_files(ctx, command))

def acts(command):
    """It does more than look, ask for help or make a dry run."""
    is_harmless = command.options.has("--help --dry-run") or command.options.has(command.spec.get("harmless"))
    return command.activity in ("runs", "mutates") and not is_harmless

def looks(command):
    """It looks at something of its own, as a filter in a pipe does not."""
    return command.activity == "investigates" and not (command.piped_in or command.options.has("--help --version"))

def _is_the_alternative(command, order):
    banned = order["command"].split()
    for instead in order.get("instead", []):
        words = instead.split()
        if words != banned and [word for word in words if word != "run"] == [word for word in banned if word != "run"]:
            return (command.argv[1:2] == ["run"]) == ("run" in words)  # `bun test` is not `bun run test`.
        narrows = words[:len(banned)] == banned and not shell.like(known()["managers"], order["command"])
        if narrows and len([word for word in command.argv if word not in known()["everything"]]) > len(banned):
            return True  # "Not `npm test`, but `npm test -- --run`" forbids only the bare command.
        if not set(words) <= set(banned) and any([fits(other, instead) for other in [command] + wrappers(command)]):
            return True
    return False

def _is_only_its_like(command, order):
    """To ban `npx` is not to ban `bunx`, though they share a row. A file that bans `mvn` means "use `mvnw`"."""
    is_its_wrapper = "file" in order and command.program.startswith(command.name + "w")
    return command.name == order["command"] and (is_its_wrapper or not command.program.startswith(command.name))

def _is_a_script_of_that_name(command, order):
    """`bun run test` is not `bun test`, which is Bun's own."""
    return order["command"] in known()["built_in"] and command.argv[1:2] == ["run"]

def is_forbidden(ctx, command, order):
    """By an order of the kind "run", whatever the branch."""
    if command.name == "git" and command.options.has(known()["backing_out"]):
        return False
    if "thing" in order:
        return does(ctx, command, order["thing"])
    if not fits(command, order["command"]) or order.get("installing") and not does(ctx, command, "install"):
        return False
    if _is_only_its_like(command, order) or _is_a_script_of_that_name(command, order):
        return False
    if order.get("installing") and command.options.has("-g --global"):
        return False  # That is how the right tool gets there.
    if order.get("alone") and len([word for word in command.argv if word != "run"]) > len(order["command"].split()):
        return False  # "Never run the whole suite (`pytest`)"
    if order.get("followed") and not [word for word in operands_of(command) if word not in order["command"].split()]:
        return False  # "Never run `npm install <package>`"
    ways = order.get("unless", []) + [re.sub(r" -(-\w)[\w-]*$", " ${1}", way) for way in order.get("unless", [])]
    if any([fits_any(other, ways) for other in [command] + wrappers(command)]):  # A flag may be given short.
        return False
    is_wrapped = [wrapper for wrapper in wrappers(command) if not shell.like(known()["see_through"], wrapper.name)]
    return not (order.get("bare") and is_wrapped or _is_the_alternative(command, order))
