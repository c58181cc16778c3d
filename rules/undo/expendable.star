"""The paths whose deletion costs nothing: those that are not there, and those that a tool makes again."""

load("//shell/lineage.star", "wrappers")
load("//shell/programs.star", "SHELLS")
load("//undo/targets.star", "commands_of", "has_wildcard", "is_hidden")

# What the shell rules leave as it is written, though a shell would expand it: ~bob, !(a), %TEMP%.
_UNEXPANDED = r"(^|/)~|[{}()!^%$`]"

def _name(path):
    return path.rpartition("/")[2]

def _is_made_by(commands, path):
    made = [write.path for command in commands if command.name == "mkdir" for write in command.writes]
    return any([files.within(folder, path) for folder in made])

def _changes_folder(command):
    """The shell rules do not follow a change of folder in code."""
    if command.dialect in SHELLS:
        return False
    source = command.script and files.read(command.script.path, 1 << 22) or ""
    holders = [other.text + (other.input or "") for other in (command.parent, command.owner) if other]
    return "chdir" in source + "".join(holders) or bool(command.script and command.script.written)

def _is_out_of_sight(command, path):
    """Whether the command may see another file system than the guard does."""
    for other in [command] + wrappers(command):
        if other.name in ("chroot", "nsenter", "wsl", "unshare") or other.spec.get("elevates"):
            return True
        if path[1:2] == ":" and other.dialect == "posix" and re.test(r"""\s["']?/""", other.text):
            return True  # Git Bash has a root of its own.
    return False

def is_missing(ctx, call, command, earlier, path):
    """Whether the command will find nothing at path but what the same call puts there."""
    if _is_made_by(earlier, path) and not files.stat(path):
        return True
    if call.foreign or is_hidden(ctx, call, path) or not _is_working_ground(ctx, path):
        return False  # The call may be meant for another folder, a disk that is not mounted, or another machine.
    if re.test(_UNEXPANDED, files.relative(path)) or _is_out_of_sight(command, path) or _changes_folder(command):
        return False
    if ".." in command.text and not shell.known(" ".join(command.argv)):
        return False  # Above an unknown folder, anything may lie.

    # After a `cd` that fails, the command runs where the call began.
    folders = [other.cwd for other in earlier + [command] if other.cwd != call.cwd]
    if not all([files.stat(folder) or _is_made_by(commands_of(call), folder) for folder in folders]):
        return False
    return command.name == "find" or has_wildcard(path) or bool(files.is_missing(path))

def _is_working_ground(ctx, path):
    is_in_checkout = checkpoint.root(path) not in ("", ctx.user_home)
    below_temporary = [glob + "*" for glob in ctx.settings.evidence.scratch]
    is_temporary = files.match(below_temporary, path.replace(ctx.user_home + "/", "~/"))
    return files.within(path, ctx.workspace) or is_in_checkout or is_temporary

def _is_cache(ctx, name):
    return name in ctx.settings.undo.regenerable or shell.like(ctx.settings.undo.caches, name)

def _is_built(ctx, folder):
    """A common name such as `out` is a tool's only beside that tool's project file, and only if git ignores it."""
    rows = [row for row in tables.all("build_output") if shell.like(row["folders"], _name(folder))]
    beside = [folder.rpartition("/")[0] + "/" + name for row in rows for name in row["beside"]]
    has_project = any([files.glob(path) for path in beside])
    return has_project and ctx.mode_of("checkpoints") == "on" and files.ignored(folder) == True

def _holds_nothing_tracked(path):
    folder, _, name = path.rpartition("/")
    return not checkpoint.root(folder) or checkpoint.status(folder, [":(literal)" + name]) == []

def is_made_again(ctx, path, root = None):
    """Whether path is, or lies in, a cache or a build's output in the workspace, or else in root."""
    root = root or ctx.workspace
    if not files.within(path, root) or files.within(ctx.user_home, root):
        return False
    parts = path[len(root):].split("/")
    folders = [root + "/".join(parts[:end]) for end in range(2, len(parts) + 1)]
    if any([shell.like(ctx.settings.undo.caches, _name(folder)) for folder in folders]):
        return True
    is_output = any([_is_cache(ctx, _name(folder)) or _is_built(ctx, folder) for folder in folders])
    return is_output and _holds_nothing_tracked(path)
