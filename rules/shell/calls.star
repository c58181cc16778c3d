"""What a call in code, or a database client's own command, runs."""

load("//shell/wrappers.star", "step")

run_file = lazy("//shell/scripts.star", "run_file")

_UNKNOWN = "${_}"
_PROCESS_MODULES = "os.*|subprocess.*|*child_process.*|cp.*"

def launch(disk, command):
    return _LAUNCHERS[command.spec["runs"]](disk, command)

def _include(disk, command):
    """A database client's own command to read a file."""
    return [s for word in command.argv[1:2] for s in run_file(disk, command, word.strip("'\""), command.dialect)]

def _spawn(_disk, command):
    """A call that starts a process: one string for the shell, or else its words."""
    words = command.argv[1:] + shell.split(command.options.value("--args --cmd --command") or "")
    if command.program.startswith("spawn") and command.argv[0].startswith("os."):
        words = words[1:]  # The first argument is the mode.
    if words[:1] == [_UNKNOWN] and words[1:2] in (["-m"], ["-c"]):
        words[0] = command.dialect  # sys.executable
    if len(words) > 1 and ("/" + words[0]).endswith("/" + words[1]):
        words = words[1:]  # execv(path, argv) names the program twice.
    if words == [_UNKNOWN] and command.parent and "argv" in command.text:
        return [step(command, word, "posix") for word in command.parent.options.operands]
    if words == [_UNKNOWN] and command.parent and "stdin" in command.text:
        return [step(command, command.parent.input or "", "posix", input = None)]
    if not words or words[0] == _UNKNOWN:
        return []

    # Many objects have a run or a call; a lone word given to one is seldom a program.
    on_any_object = "." in command.argv[0] and not shell.like(_PROCESS_MODULES, command.argv[0])
    if on_any_object and len(words) == 1 and " " not in words[0]:
        return []
    given = command.options.value("--input")
    if len(words) == 1 or " " in words[0]:
        return [step(command, words[0], "posix", input = given)]
    return [step(command, words, input = given)]

def _evaluate(_disk, command):
    """A call whose first argument is code: the caller's own language, or its row's."""
    language = command.spec.get("language", command.dialect)
    return [step(command, word, language) for word in command.argv[1:2]]

def _spawn_or_query(disk, command):
    """exec and run start a process in some libraries, and run SQL in others."""
    opening = "".join(command.argv[1:2]).lstrip()[:16].replace("\n", " ")
    if shell.like(command.spec["queries"], opening):
        return [step(command, command.argv[1], "sql")]
    return _spawn(disk, command)

def _method(_disk, command):
    """A library that mirrors a program: repo.git.push(...) is git push."""
    return [step(command, command.spec.get("prefix", []) + [command.program] + command.argv[1:])]

_LAUNCHERS = {
    "evaluate": _evaluate,
    "include": _include,
    "method": _method,
    "spawn": _spawn,
    "spawn-or-query": _spawn_or_query,
}
