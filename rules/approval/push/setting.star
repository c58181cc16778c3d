"""What git would find when a push of a call starts: its folder, settings, refs and current branch."""

load("//base/repository.star", "shared_git_folder")

_SETTINGS = r"^(push|remote|branch)\.|^submodule\.recurse$"
_FALSE = ("", "false", "no", "off", "0", "check")
HEADS, TAGS = "refs/heads/", "refs/tags/"

# These leave the current branch, the names of refs and the settings as they are.
_STEADY = "add commit fetch pull merge restore rm mv reset cherry-pick revert apply push".split()
_CREATING = {"checkout": "-b -B", "switch": "-c -C --create --force-create"}

def repository_of(folder):
    """The git folder that a checkout shares with its worktrees, or ""."""
    root = folder and checkpoint.root(folder)
    return root and shared_git_folder(root)

def commands_of(call):
    return [command for outer in call.commands for command in [outer] + outer.inner]

def _around_subcommand(command):
    """git's own words, and the subcommand's. Both may have a -C or a -c."""
    at = command.argv.index(command.subcommand) if command.subcommand in command.argv else 1
    return command.argv[1:at], command.argv[at + 1:]

def _folder(command):
    """Where git runs, or "" if that is unknown or any option but -C may redirect it."""
    words = [word for word in _around_subcommand(command)[0] if word not in ("-P", "--no-pager")]
    if len(words) % 2 or any([flag != "-C" for flag in words[::2]]):
        return ""
    folder = command.cwd
    for step in words[1::2]:
        if not shell.known(step) or not shell.known(folder):
            return ""
        folder = files.resolve(step, folder)
    return files.resolve(folder) if shell.known(folder) else ""

def _is_chain(call):
    """Whether each command runs only once all before it have succeeded."""
    bare = re.sub(r"""'[^']*'|"(?:\\.|[^"\\])*"|&&|\d?>&\d""", "", call.command.strip())
    if re.test(r"[;\n!&(`]|\|\|", bare):
        return False
    return not any([command.inner or command.parent for command in call.commands])

def _switched_to(command, refs):
    """The branch that a checkout or a switch goes to and whether it makes it, or None if that is not plain."""
    words = [word for word in _around_subcommand(command)[1] if word not in ("-q", "--quiet")]
    if not words or any([word.startswith("-") or not shell.known(word) for word in words[1:]]):
        return None
    if words[0] in _CREATING[command.subcommand].split():
        return (words[1], True) if len(words) > 1 else None
    return (words[0], False) if len(words) == 1 and HEADS + words[0] in refs else None

def _may_disturb(command):
    """Whether a command that is no checkout may change what a push goes by."""
    if any(["/.git/" in write.path or write.path.endswith(("/.gitconfig", "/git/config")) for write in command.writes]):
        return True
    if command.name != "git":
        return any([word in ("checkout", "co", "switch") for word in command.argv[1:4]])
    is_plain_rebase = command.subcommand == "rebase" and len(command.options.operands) < 2
    return not (command.activity == "investigates" or command.subcommand in _STEADY or is_plain_rebase)

def _prelude(call, push, folder, refs):
    """The branches that may be current at the push, whether the call makes one, and whether that is sure."""
    commands, is_chain = commands_of(call), _is_chain(call)
    earlier = commands[:commands.index(push)] if is_chain else commands  # a loop may run a later one first
    heads = [name.removeprefix(HEADS) for name, ref in refs.items() if ref.is_current]
    is_new, is_sure = False, True
    for command in earlier:
        if command.name != "git" or command.subcommand not in _CREATING:
            is_sure = is_sure and not _may_disturb(command)
            continue
        target = _switched_to(command, refs) if _folder(command) == folder else None
        if target:
            heads = [target[0]] if is_chain and not command.piped_to else heads + [target[0]]
        is_new, is_sure = is_new or bool(target) and target[1], is_sure and bool(target)
    commits = any([c.name == "git" and c.subcommand in ("commit", "merge", "cherry-pick", "revert") for c in earlier])
    return struct(heads = list(set(heads)), is_new = is_new, is_sure = is_sure, commits = commits)

def setting_of(call, push):
    """None if the guard cannot look there. Outside a repository there are simply no refs."""
    folder = _folder(push)
    is_redirected = re.test(r"\b(GIT_\w+|HOME|XDG_CONFIG_HOME)\s*=", call.command)
    if not folder or push.remote or push.program != "git" or is_redirected:
        return None
    repository = repository_of(folder)
    refs, settings = files.git_refs(folder), files.git_settings(folder, _SETTINGS)
    if settings == None or refs == None and repository:
        return None
    refs = refs or {}
    return struct(
        folder = folder,
        repository = repository,
        refs = refs,
        settings = settings,
        prelude = _prelude(call, push, folder, refs),
    )

def values(setting, name):
    return [value for key, value in setting.settings if key == name]

def value(setting, name):
    return (values(setting, name) or [""])[-1]

def is_on(setting, name):
    return value(setting, name).lower() not in _FALSE
