"""Records the files that a command reads and writes, redirections included."""

_NO_FILES = [
    "/dev/null|/dev/zero|/dev/*random|/dev/std*|/dev/tty*|/dev/pts/*|/dev/fd/*|/dev/tcp/*|/dev/udp/*",
    "/proc/self/fd/*|nul|nul:|con|-|",
]

# Every statute looks at each change, and must finish in time.
_MOST_CHANGES = 20000

# How a folder from mktemp, or from mkdtemp in code, is spelled. No variable can have this name.
TEMPORARY = "/tmp/${mktemp.name}"
_NAMED_AFTER_PROCESS = r"^(/tmp|\$\{TMPDIR\})/[\w.-]*\$\{\$\}[\w.-]*"

def is_temporary(path):
    """Whether path lies in a temporary folder that the same command line makes, or names after its own process."""
    rest = re.sub(_NAMED_AFTER_PROCESS, "", path) if "${$}" in path else path.removeprefix(TEMPORARY)
    return rest != path and rest[:1] in ("", "/") and shell.known(rest)

def locate(command, word, follow = True):
    """The path that word names. What is unknown or remote goes by its spelling."""
    if command.remote or not shell.known(word) or not shell.known(command.cwd):
        return shell.join(command.cwd, word)
    return files.resolve(word, command.cwd, follow = follow)

def folder_of(command, flags = None):
    """Where a command works, after those of its flags that change the folder."""
    words = command.options.values(flags or command.spec.get("chdir"))
    if command.name == "git":
        # A -C after the subcommand, as in `git commit -C HEAD`, names no folder.
        own = command.argv[:command.argv.index(command.subcommand)] if command.subcommand in command.argv else []
        words = command.options.values("-C")[:len([word for word in own if word == "-C"])]
    folder = command.cwd
    for word in words:
        folder = shell.join(folder, word)
    return files.resolve(folder) if shell.known(folder) else folder

def is_folder(path):
    found = shell.known(path) and files.stat(path)
    return bool(found) and found.is_dir

def _paths(command, word, follow):
    if shell.like(_NO_FILES, word):
        return []
    path = locate(command, word, follow)
    if follow and not command.remote and ("*" in word or "?" in word) and shell.known(path):
        return files.glob(path) or [path]
    return [path]

def read(command, word, whole):
    """whole says that the command prints all of the file, if it prints to the terminal."""
    if not command.remote:
        for path in _paths(command, word, True):
            if shell.known(path):
                command.reads.append(struct(path = path, whole = whole and command.to_terminal))

def write(disk, command, word, how, content = None, source = ""):
    """source is the word that names what a move brings to this place."""
    source = source and locate(command, source, follow = False)
    for path in _paths(command, word, how not in ("delete", "move")):
        spelled = shell.join(command.cwd, word)
        change = struct(path = path, how = how, content = content, spelled = spelled, source = source)
        command.touches.append(change)
        disk.changes.append(change)
        if len(disk.changes) > _MOST_CHANGES:
            fail("the command changes more files than the limit of 20,000")
        if command.remote:
            continue
        command.writes.append(change)
        command.activity = "mutates"
        if how == "overwrite":
            disk.written[path] = [content or ""]
            disk.copied.pop(path, None)
        elif how == "append" and content:
            if path not in disk.written or path in disk.copied:
                disk.written[path] = [content_of(disk, path) or ""]
                disk.copied.pop(path, None)
            disk.written[path].append(content)

def content_of(disk, path):
    """The text that a file will hold by now, or None."""
    path = disk.copied.get(path, path)
    if path in disk.written:
        return "".join(disk.written[path])
    if shell.known(path) and files.is_text(path):
        return files.read(path, disk.ctx.settings.risk.script_bytes)
    return None

def redirect(disk, command):
    for r in command.redirects:
        if r.op != "<":
            how = "append" if r.op == ">>" else "overwrite"
            write(disk, command, r.target, how, command.output if r.stdout else None)
        elif "reads" in command.spec:
            read(command, r.target, command.spec["reads"] == "whole")
        elif not command.program and command.captured:  # $(<file)
            command.output = content_of(disk, locate(command, r.target))
