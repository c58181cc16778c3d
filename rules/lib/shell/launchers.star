"""Wrappers that build the command they run, so that a row cannot describe them."""

load("//lib/shell/programs.star", "describe")
load("//wrappers.star", "step")

run_file = lazy("//lib/shell/scripts.star", "run_file")
run_input = lazy("//lib/shell/scripts.star", "run_input")
launch_windows = lazy("//lib/shell/windows.star", "launch")

_UNKNOWN = "${_}"

# More items than this are judged as one unknown item.
_MOST_ITEMS = 16

def launch(disk, command):
    return _LAUNCHERS.get(command.spec["runs"], launch_windows)(disk, command)

def _items(items):
    return items if items and len(items) <= _MOST_ITEMS else [_UNKNOWN]

def _fill(words, marks, item):
    for mark in marks:
        words = [word.replace(mark, item) for word in words]
    return words

def _find(_disk, command):
    """Each -exec runs up to its ; or +."""
    steps, words = [], None
    for word in command.argv + [";"]:
        if words == None:
            words = [] if word in command.spec["exec"] else None
        elif word == ";" or word == "+" and words[-1:] == ["{}"]:
            steps.append(step(command, _fill(words, ["{}"], _UNKNOWN)))
            words = None
        else:
            words.append(word)
    return steps

def _xargs(_disk, command):
    options, given = command.options, command.input or ""
    words = options.operands or ["echo"]
    mark = options.value("-I -i -J --replace")
    if mark == None:
        return [step(command, words + (given.splitlines() if options.has("-0 -d") and given else _items(shell.split(given))), input = None)]
    return [step(command, _fill(words, [mark or "{}"], item), input = None) for item in _items(given.splitlines())]

def _parallel(_disk, command):
    """The template is shell text. With none, each item is a command."""
    words = command.options.operands
    cut = ([i for i, word in enumerate(words) if word.startswith(":::")] + [len(words)])[0]
    template = shell.quote(words[:cut]) if command.options.has("-q --quote") else " ".join(words[:cut])
    items = [word for word in words[cut:] if not word.startswith(":::")] or (command.input or "").splitlines()
    if template in ("", "{}"):
        return [step(command, item, input = None) for item in items]
    mark = command.options.value("-I") or "{}"
    template = re.sub(r"\{[0-9./#%]*\}", mark, template)
    if mark not in template:
        template += " " + mark
    return [step(command, template.replace(mark, shell.quote(item)), input = None) for item in _items(items)]

def _git(_disk, command):
    """An alias that the same command defines with -c."""
    words = command.options.words
    for setting in command.options.values("-c"):
        name, _, meaning = setting.partition("=")
        if words and name.lower() == "alias." + words[0].lower():
            rest = command.argv[command.argv.index(words[0]) + 1:]
            if meaning.startswith("!"):
                return [step(command, meaning[1:] + " " + shell.quote(rest))]
            return [step(command, ["git"] + shell.split(meaning) + rest)]
    return []

def _binary(_disk, command):
    """yarn NAME and pnpm NAME run a dependency's program."""
    words = command.options.operands
    if words and describe("posix", words[0])[1].get("packaged"):
        return [step(command, command.argv[command.argv.index(words[0]):])]
    return []

def _after_dashes(_disk, command):
    """A task runner: the command follows "--" if that comes early, as after a profile's name."""
    words = command.options.operands
    if "--" in words[:3] and not describe("posix", words[0])[1] or words[:1] == ["."]:
        words = words[words.index("--") + 1:] if "--" in words else words[1:]
    return [step(command, words)] if words else []

def _split(_disk, command):
    """env -S splits its value into further words."""
    words = command.options.operands
    for value in command.options.values("-S --split-string"):
        return [step(command, command.argv[0] + " " + value + " " + shell.quote(words))]
    names = [i for i, word in enumerate(words) if "=" not in word and word != "-"]
    env = {word.partition("=")[0]: word.partition("=")[2] for word in words[:names[0]]} if names else {}
    if not names:
        command.activity = "investigates"
    return [step(command, words[names[0]:], env = env)] if names else []

def _keys(_disk, command):
    """tmux send-keys types its words; a key's name ends the line."""
    typed = ["\n" if word in ("Enter", "C-m") else word for word in command.options.operands]
    return [step(command, " ".join(typed))]

def _first(_disk, command):
    """trap: the first operand is the text."""
    return [step(command, word) for word in command.options.operands[:1] if word != "-"]

def _statement(_disk, command):
    """A statement typed as if it were a command."""
    if command.options.flags:
        return []
    return [step(command, " ".join(command.argv), command.spec["language"])]

def _include(disk, command):
    """A database client's own command to read a file."""
    return [s for word in command.argv[1:2] for s in run_file(disk, command, word, command.dialect)]

def _spawn(_disk, command):
    """A call that starts a process: one string for the shell, or else its words."""
    words = command.argv[1:] or shell.split(command.options.value("--args --cmd") or "")
    if len(words) > 1 and words[0] == words[1] or len(words) > 1 and words[0].endswith("/" + words[1]):
        words = words[1:]  # execv(path, argv) names the program twice.
    if not words or words[0] == _UNKNOWN:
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
    if len(command.argv) > 1 and shell.like(command.spec["queries"], command.argv[1].lstrip()[:16].replace("\n", " ")):
        return [step(command, command.argv[1], "sql")]
    return _spawn(disk, command)

_LAUNCHERS = {
    "after-dashes": _after_dashes,
    "binary": _binary,
    "env": _split,
    "evaluate": _evaluate,
    "find": _find,
    "first": _first,
    "git": _git,
    "include": _include,
    "keys": _keys,
    "parallel": _parallel,
    "spawn": _spawn,
    "spawn-or-query": _spawn_or_query,
    "statement": _statement,
    "xargs": _xargs,
}
