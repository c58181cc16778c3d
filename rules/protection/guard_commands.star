"""Reads a command line of the guard's own programs."""

def program_name(path):
    """File systems on Windows and macOS ignore case."""
    return path.replace("\\", "/").rpartition("/")[2].lower().removesuffix(".exe").removesuffix(".cmd")

def as_typed(protection, command):
    """A command's words, with the program's own name where it was started through its package."""
    argv = list(command.argv)
    for at, word in enumerate(argv[:2 if command.spec.get("runs") == "script" else 1]):
        if "/" not in word and "\\" not in word and "-" not in word:
            continue
        word = word.replace("\\", "/").lower().removeprefix("npm:")
        for program, package in protection.packages.items():
            if "node_modules/" + package + "/" in word or at == 0 and (word + "@").startswith(package + "@"):
                return [program] + argv[at + 1:]
    return argv

def _arguments(protection, command):
    """The words after the guard's program; None for another program."""
    argv = as_typed(protection, command)
    if argv and program_name(argv[0]) == "go" and argv[1:2] == ["run"]:
        argv = [word for word in argv[2:] if not word.startswith("-") or word.startswith("--")]
    if not argv or program_name(argv[0].rstrip("/").partition("@")[0]) not in protection.programs:
        return None
    return argv[1:]

def _is_set(flags, flag):
    """A later FLAG=false may take it back."""
    return flag in flags and not any([other.startswith(flag + "=") for other in flags])

def _only_reads(protection, words, flags):
    name = words[0].lower()
    reading = ["--help", "-h", "--dry-run"] + list(getattr(protection.reading_options, name, ()))
    return any([_is_set(flags, flag) for flag in reading])

def acting_words(protection, command):
    """Each way to read the subcommand and its operands, but those that only look.

    There are two if an unknown option stands first, since it may take the next word.
    """
    arguments = _arguments(protection, command)
    if not arguments:
        return []
    words, flags, hides_first = [], [], False
    for before, word in zip([""] + list(arguments), arguments):
        if before in protection.valued_options:
            continue
        if word.startswith("-"):
            flags += [] if "--" in flags else [word]  # What follows -- is a path, whatever it looks like.
            continue
        if not words:
            hides_first = before.startswith("-") and "=" not in before
        words.append(word)
    readings = [words, words[1:]] if hides_first else [words]
    return [reading for reading in readings if reading and not _only_reads(protection, reading, flags)]
