"""Unwraps one level: what does this command run in its turn?

A row of rules/shell/programs says how, with `runs`. The shell module walks the steps
that come back, and asks again about each command that it finds there.
"""

load("//shell/programs.star", "SHELLS", "describe")

run_file = lazy("//shell/scripts.star", "run_file")
run_input = lazy("//shell/scripts.star", "run_input")
launch = lazy("//shell/launchers.star", "launch")
_other_readings = lazy("//shell/readings.star", "other_readings")

def unwrap(disk, command):
    """Returns the steps that command takes."""
    spec, options = command.spec, command.options
    if "runs" not in spec and "code" not in spec:
        return _unlisted(disk, command)
    if options.has(spec.get("harmless", "--help")):
        command.activity = "investigates"
        return []
    steps = _steps(disk, command)
    if options.doubtful and _runs_by_position(spec):
        for reading in _other_readings(disk.ctx, command):
            command.options = reading
            steps += _steps(disk, command)
        command.options = options
    return steps

def _runs_by_position(spec):
    """Whether what it runs begins at a certain operand, so that a flag's value could be taken for that."""
    return spec.get("runs") in ("text", "binary") or "runs" in spec and "own_operands" in spec

def _steps(disk, command):
    spec, options = command.spec, command.options
    how, language = spec.get("runs"), spec.get("language", "posix")
    steps = [step(command, code) for code in options.values(spec.get("code"))]
    for path in options.values(spec.get("file")):
        steps += run_file(disk, command, path, language)
    if how == "script":
        return steps or _interpret(disk, command)
    if how in _PLAIN:
        steps += _PLAIN[how](command, options.operands[spec.get("skip", spec.get("own_operands", 0)):])
    elif how:
        steps += launch(disk, command)
    if not steps and spec.get("stdin"):
        steps = run_input(disk, command, language)
    only_wraps = command.activity == "runs" and "activity" not in spec and language in SHELLS
    if steps and only_wraps:
        command.activity = "neutral"  # What it runs is listed, and speaks for itself.
    return steps

def step(command, what, language = None, **more):
    """The step of running what, in the place where command's row says it runs."""
    spec = command.spec
    if not language:
        own = command.dialect if type(what) == "list" and command.dialect in SHELLS else "posix"
        language = own if type(what) == "list" else spec.get("language", own)
    return shell.runs(
        what,
        language,
        cwd = command.options.value(spec.get("chdir")),
        remote = spec.get("remote", False),
        same_shell = spec.get("same_shell", False),
        **more
    )

def _words(command, words):
    """sudo, env, timeout: the operands are a command, after any assignments."""
    env = {}
    for word in words:
        name, equals, value = word.partition("=")
        if word not in ("-", "--") and not (equals and name.replace("_", "a").isalnum()):
            break
        env[name] = value
        words = words[1:]
    entry = command.options.value(command.spec.get("entry"))
    words = ([entry] if entry else command.spec.get("prefix", [])) + words
    if len(words) == 1 and " " in words[0]:
        return [step(command, words[0])]
    return [step(command, words, env = env)] if words else []

def _text(command, words):
    """ssh, eval, watch: the operands are joined and parsed again."""
    return [step(command, " ".join(words))] if words else []

def _each(command, words):
    """sqlite3, concurrently: each operand is a text of its own."""
    return [step(command, word) for word in words]

_PLAIN = {"words": _words, "text": _text, "each": _each}

def _interpret(disk, command):
    """An interpreter runs its operand as code, as a module or as a file, or else its input."""
    spec, options = command.spec, command.options
    language, words = spec.get("language", "posix"), options.operands
    if not words and options.has(spec.get("inline")):
        words = [word[2:] for word in command.argv if word.startswith("-c") and " " in word]
    if words and options.has(spec.get("inline")):
        command.activity = "neutral"
        return [step(command, words[0], args = words[1:] or None)]
    module = options.value(spec.get("module"))
    if module:
        return _run_module(disk, command, module, language, words) or _hand_over(command, [module] + words)
    if not words or options.has(spec.get("from_input")):
        return run_input(disk, command, language)
    package = words[0].partition("node_modules/")[2].removeprefix(".bin/").partition("/")[0]
    name = package or shell.program(words[0])
    if package or describe("posix", name)[1].get("interpreted"):
        return _hand_over(command, [name] + words[1:])
    return run_file(disk, command, words[0], language, words)

def _run_module(disk, command, module, language, words):
    """A module of the project's own is a script by another name."""
    if describe("posix", module)[1]:
        return []
    stem = module.replace(".", "/")
    names = [folder + stem + ending for folder in ("", "src/") for ending in (".py", "/__main__.py")]
    return [found for name in names for found in run_file(disk, command, name, language, [module] + words)]

def _hand_over(command, words):
    command.activity = "neutral"
    return [step(command, words)]

def _unlisted(disk, command):
    """A local script, an unheard-of wrapper, or a program that is named only at run time."""
    first, rest = command.argv[0], command.argv[1:]
    if not shell.known(command.program) or "?" in command.program or "*" in command.program:
        return _guess(command, rest)
    if command.spec.get("interpreted"):
        return []
    if "/" in first or "\\" in first or "." in first:
        return run_file(disk, command, first, None, command.argv)

    if command.spec:
        return []
    if _is_conspicuous(rest):
        return [step(command, rest)]
    wrapped = _after_dashes(command.options)
    return [step(command, wrapped)] if len(wrapped) > 1 else []

def _is_conspicuous(words):
    """TOOL git push: the words begin in a way that no argument does."""
    if len(words) < 2:
        return False
    row = describe("posix", shell.program(words[0]))[1] if "/" not in words[0] else {}
    return shell.like(row.get("conspicuous", []), words[1])

def _after_dashes(options):
    """The command in TOOL -- COMMAND and TOOL exec ... -- COMMAND."""
    if options.dash == None:
        return []
    before, after = options.operands[:options.dash], options.operands[options.dash:]
    return after if not before or shell.like("exec|run|ssh|shell", before) else []

def _guess(command, rest):
    """$GIT is probably git, and $SUDO may be nothing at all."""
    guess = command.program.strip("${}").removesuffix("_bin").removesuffix("_cmd").removesuffix("_path")
    if describe(command.dialect, guess)[1]:
        return [step(command, [guess] + rest)]
    command.name = "(unknown)"
    return [step(command, rest)] if len(rest) > 1 and not rest[0].startswith("-") else []
