"""Where a command works, and on which branch, by the files that git keeps. Nothing here starts git."""

_UNDER_WAY = ["MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply"]

def _git_folder(root):
    link = files.read(root + "/.git", 4096)
    return files.resolve(link.removeprefix("gitdir:").strip(), root) if link else root + "/.git"

def _repository(root):
    own = _git_folder(root)
    return files.resolve((files.read(own + "/commondir", 4096) or ".").strip(), own)

def in_workspace(ctx, path):
    """The path that stands in the workspace where this one does in another worktree of its repository."""
    root, home = checkpoint.root(path) if shell.known(path) else "", checkpoint.root(ctx.workspace)
    if root and home and root != home and _repository(root) == _repository(home):
        return home + path.removeprefix(root)
    return path

def folder_of(command):
    folder = command.cwd
    for word in command.options.values("-C") if command.name in ("git", "make") and "-C" in command.argv[1:2] else []:
        folder = shell.join(folder, word)
    return files.resolve(folder) if shell.known(folder) else folder

def _head(root):
    head = files.read(_git_folder(root) + "/HEAD", 4096) or ""
    return head.strip().removeprefix("ref: refs/heads/") if head.startswith("ref: refs/heads/") else ""

def is_merging(folder):
    """Whether git is in the middle of something, so that what is staged is neither the person's nor the agent's."""
    own = _git_folder(checkpoint.root(folder))
    return any([files.stat(own + "/" + name) for name in _UNDER_WAY])

def _switched_to(command):
    """The branch that a command checks out, "" if it cannot be told, or None if it stays where it is."""
    options, operands = command.options, command.options.words[1:]
    if command.subcommand not in ("switch", "checkout"):
        return None
    created = options.value("-b -B --orphan") or options.values("-c -C --create --force-create")[-1:] and command.subcommand == "switch" and options.values("-c -C --create --force-create")[-1]
    if created and created in command.argv[command.argv.index(command.subcommand):]:
        return created
    if "--" in command.argv or len(operands) != 1 or command.subcommand == "checkout" and operands[0] not in ("main", "master") and files.stat(files.resolve(operands[0], command.cwd)):
        return None
    return "" if options.has("--detach -d") or operands[0] == "-" else operands[0]

def branch_at(commands, command):
    """The branch that is checked out when a command of the call runs, or "" if that cannot be told."""
    folder = folder_of(command)
    if not shell.known(folder):
        return ""
    root = checkpoint.root(folder)
    branch = _head(root) if root else ""
    for earlier in commands[:commands.index(command)]:
        if earlier.name != "git":
            continue
        words = earlier.options.words
        if words[:2] == ["worktree", "add"]:
            made = [word for word in words[2:] if files.within(folder, files.resolve(word, folder_of(earlier)))]
            if made:
                branch = "" if earlier.options.has("-b -B --detach -d") or words[-1] == made[0] else words[-1]
        elif shell.known(folder_of(earlier)) and checkpoint.root(folder_of(earlier)) == root and _switched_to(earlier) != None:
            branch = _switched_to(earlier)
    return branch

def branches_changed(commands, command):
    """The branches that a git command moves: those that it pushes to or names, or else the one checked out."""
    current, operands = branch_at(commands, command), command.options.words[1:]
    if command.subcommand == "branch":
        return operands if command.options.has("-d -D --delete") else operands[:1] + (operands[1:] if command.options.has("-M") else [])
    if command.subcommand == "rebase" and len(operands) > 1:
        return operands[-1:]
    if command.subcommand != "push":
        return [current]
    if command.options.has("--all --mirror --branches"):
        return ["*"]
    targets = [refspec.lstrip("+").rpartition(":")[2].removeprefix("refs/heads/") for refspec in operands[1:]]
    return [current if target in ("HEAD", "@") else target for target in targets] or ([] if command.options.has("--tags") else [current])

def is_one_of(branch, patterns):
    return branch == "*" or branch != "" and any([text.glob(pattern, branch) for pattern in patterns])
