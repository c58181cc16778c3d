"""Where a command works, and on which branch, by the files that git keeps. Nothing here starts git."""

load("//base/repository.star", "git_folder", "shared_git_folder")
load("//shell/paths.star", "folder_of")

_UNDER_WAY = ["MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply"]

def _root(path):
    return checkpoint.root(path) if shell.known(path) else ""

def in_workspace(ctx, path):
    """The path that stands in the workspace where this one does in another worktree of its repository."""
    root, home = _root(path), _root(ctx.workspace)
    if root and home and root != home and shared_git_folder(root) == shared_git_folder(home):
        return home + path.removeprefix(root)
    return path

def checkout_of(command):
    """The root of the checkout in which a command runs, or ""."""
    return _root(folder_of(command))

def is_merging(folder):
    """Whether git is in the middle of something, so that what is staged is neither the person's nor the agent's."""
    own = git_folder(_root(folder))
    return any([files.stat(own + "/" + name) for name in _UNDER_WAY])

def _head(root):
    head = files.read(git_folder(root) + "/HEAD", 4096) or ""
    return head.strip().removeprefix("ref: refs/heads/") if head.startswith("ref: refs/heads/") else ""

def _switched_to(command):
    """The branch that a command checks out, "" if it cannot be told, or None if it stays where it is."""
    if command.subcommand not in ("switch", "checkout"):
        return None
    words = command.argv[command.argv.index(command.subcommand) + 1:]
    for flag, name in zip(words, words[1:]):
        if flag in ("-b", "-B", "-c", "-C", "--create", "--force-create", "--orphan"):
            return name
    operands = command.options.words[1:]
    if "--" in words or len(operands) != 1:
        return None
    if command.subcommand == "checkout" and files.stat(files.resolve(operands[0], command.cwd)):
        return None
    return "" if command.options.has("--detach -d") or operands[0] == "-" else operands[0]

def _worktree_branch(command, folder):
    """The branch of a worktree that the command adds around folder, "" for a new branch, or None if it adds none."""
    words = command.options.words
    is_adding = words[:2] == ["worktree", "add"]
    made = [word for word in words[2:] if is_adding and files.within(folder, files.resolve(word, folder_of(command)))]
    if not made:
        return None
    return "" if command.options.has("-b -B --detach -d") or words[-1] == made[0] else words[-1]

def _branch_at(commands, command):
    """The branch that is checked out when a command of the call runs, or "" if that cannot be told."""
    root = checkout_of(command)
    branch = _head(root) if root else ""
    for earlier in [earlier for earlier in commands[:commands.index(command)] if earlier.name == "git"]:
        entered = _worktree_branch(earlier, folder_of(command))
        if entered == None and checkout_of(earlier) == root:
            entered = _switched_to(earlier)
        branch = branch if entered == None else entered
    return branch

def _pushed(command, current):
    if command.options.has("--all --mirror --branches"):
        return ["*"]
    refspecs = command.options.words[2:] or ([] if command.options.has("--tags") else ["HEAD"])
    targets = [refspec.lstrip("+").rpartition(":")[2].removeprefix("refs/heads/") for refspec in refspecs]
    return [current if target in ("HEAD", "@") else target for target in targets]

def branches_changed(commands, command):
    """The branches that a git command moves: those that it pushes to or names, or else the one checked out."""
    current, operands = _branch_at(commands, command), command.options.words[1:]
    if command.subcommand == "branch":
        return operands if command.options.has("-d -D --delete -M") else operands[:1]
    if command.subcommand == "rebase" and len(operands) > 1:
        return operands[-1:]
    return _pushed(command, current) if command.subcommand == "push" else [current]

def is_one_of(branch, patterns):
    return branch == "*" or branch != "" and any([text.glob(pattern, branch) for pattern in patterns])
