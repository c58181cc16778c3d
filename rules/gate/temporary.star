"""A repository that a command line or a script makes for itself in a temporary folder, as tests do."""

load("//shell/paths.star", "folder_of", "is_temporary")

# As many as one call may run.
_MOST_COMMANDS = 10000

def _made_by(command):
    """The folder in which a command makes a repository, or ""."""
    if command.name != "git" or command.subcommand not in ("init", "clone"):
        return ""
    named = command.options.words[1 if command.subcommand == "init" else 2:]
    return shell.join(folder_of(command), named[-1] if named else ".")

def is_in_temporary_repository(command):
    """Without one of its own, git would find a repository above the folder."""
    folder = folder_of(command) if command.name == "git" else ""
    if not is_temporary(folder) or command.options.has("--git-dir --work-tree"):
        return False
    if "GIT_DIR" in command.env or "GIT_DIR" in command.variables:
        return False
    for _ in range(_MOST_COMMANDS):
        command = command.previous
        if not command:
            break
        made = _made_by(command)
        if is_temporary(made) and files.within(folder, made):
            return True
    return False
