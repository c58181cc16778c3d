"""Wrappers that build the command they run, so that a row cannot describe them."""

load("//shell/programs.star", "SHELLS", "describe")
load("//shell/wrappers.star", "step")

launch_call = lazy("//shell/calls.star", "launch")
launch_windows = lazy("//shell/windows.star", "launch")

_UNKNOWN = "${_}"

# More items than this are judged as one unknown item.
_MOST_ITEMS = 16

def launch(disk, command):
    if command.dialect not in SHELLS:
        return launch_call(disk, command)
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
        items = given.splitlines() if options.has("-0 -d") and given else _items(shell.split(given))
        return [step(command, words + items, input = None)]
    return [step(command, _fill(words, [mark or "{}"], item), input = None) for item in _items(given.splitlines())]

def _parallel(_disk, command):
    """The template is shell text. With none, each item is a command."""
    words = command.options.operands
    cut = ([i for i, word in enumerate(words) if word.startswith(":::")] + [len(words)])[0]

    # Without -q the quotes of `sh -c '…'` are lost, but that is a slip: judge what was meant.
    nests_a_shell = shell.like("-*c", words[1:max(1, cut - 1)]) and " " not in words[0]
    is_quoted = command.options.has("-q --quote") or nests_a_shell
    template = shell.quote(words[:cut]) if is_quoted else " ".join(words[:cut])
    items = [word for word in words[cut:] if not word.startswith(":::")] or (command.input or "").splitlines()
    if template in ("", "{}"):
        return [step(command, item, input = None) for item in items]
    mark = command.options.value("-I") or "{}"
    template = re.sub(r"\{[0-9./#%]*\}", mark, template)
    if mark not in template:
        template += " " + mark
    return [step(command, template.replace(mark, shell.quote(item)), input = None) for item in _items(items)]

def configured(disk, command, row):
    """The commands that git is told to run by -c or by its environment, aliases included."""
    words = command.options.words
    steps = [step(command, value) for name, value in command.env.items() if shell.like(row["hooks"], name)]
    is_expanded_alias = command.parent and command.parent.name == command.name
    for setting in command.options.values(row["configured_by"]) + ([] if is_expanded_alias else disk.settings):
        name, _, meaning = setting.partition("=")
        if shell.like(row["hooks"], name):
            steps.append(step(command, meaning.removeprefix("!")))
        elif words and name.lower() == "alias." + words[0].lower() and words[0] in command.argv:
            rest = shell.quote(command.argv[command.argv.index(words[0]) + 1:])
            steps.append(step(command, (meaning[1:] if meaning.startswith("!") else "git " + meaning) + " " + rest))
    return steps

def _dashed(_disk, command):
    """git-push is git push."""
    return [step(command, command.program.split("-", 1) + command.argv[1:])]

# A lone word, or a quoted text, is a command only after one of these.
_INTRODUCERS = ("--", "-c", "-s", "-qc", "--command", "--exec", "--run", "run", "exec")

def _search(_disk, command):
    """A wrapper whose own options are not described: the command begins at the first known word."""
    words = command.argv
    if "--" in words[:-1]:
        words = words[words.index("--"):] if _is_program(words[words.index("--") + 1]) else words
    for i in range(1, min(len(words), 64)):
        introduced = i == 1 or words[i - 1] in _INTRODUCERS or command.spec.get("remote") and "=" not in words[i]
        if words[i].startswith("-"):
            continue
        if " " in words[i] and introduced:
            return [step(command, words[i])]
        has_arguments = i + 1 < len(words)
        if words[i - 1] == "--" or _is_program(words[i]) and (introduced or has_arguments):
            return [step(command, words[i:])]
    return []

def _is_program(word):
    if word in (".", "exec", "shell") or "/" in word and "bin/" not in word:
        return False
    name, row = describe("posix", shell.program(word))
    if row.get("activity") == "neutral":
        return word == "echo"
    return bool(row or tables.find("signature", "program", name))

def _escapes(_disk, command):
    """An editor or a debugger: its row's pattern finds the shell commands among its own."""
    texts = command.argv[1:] + [command.input or ""]
    found = [match for given in texts for match in re.find_all(command.spec["escape"], given)]
    return [step(command, match[1], "posix") for match in found]

def _awk(_disk, command):
    """awk runs what it gives to system(), and what it prints to a shell."""
    program = "".join(command.options.operands[:1])
    steps = [step(command, program)]
    if "|" in program and "print" in program:
        printed = re.find_all(r'printf? *"([^"]*)"[^|;}]*\| *"[a-z/]*sh"', program)
        steps += [step(command, match[1] + " ${_}", "posix") for match in printed]
    return steps

def _binary(_disk, command):
    """yarn NAME and pnpm NAME run a dependency's program."""
    words = command.options.operands
    words = words[2:] if words[:1] == ["workspace"] else words
    if words and describe("posix", words[0].lower())[1].get("packaged"):
        return [step(command, command.argv[command.argv.index(words[0]):])]
    return []

def _after_dashes(_disk, command):
    """A task runner: the command follows "--" if that comes early, as after a profile's name."""
    words = command.options.operands
    after_a_profile = "--" in words[:3] and ("@" in words[0] or not describe("posix", words[0].lower())[1])
    if after_a_profile or words[:1] == ["."]:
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

_LAUNCHERS = {
    "after-dashes": _after_dashes,
    "awk": _awk,
    "binary": _binary,
    "dashed": _dashed,
    "env": _split,
    "escapes": _escapes,
    "find": _find,
    "first": _first,
    "keys": _keys,
    "parallel": _parallel,
    "search": _search,
    "statement": _statement,
    "xargs": _xargs,
}
