"""Where git keeps a checkout's files. Nothing here starts git."""

def git_folder(root):
    link = files.read(root + "/.git", 4096)
    return files.resolve((link or "").removeprefix("gitdir:").strip() or ".git", root)

def shared_git_folder(root):
    """The one that a checkout shares with its worktrees."""
    own = git_folder(root)
    return files.resolve((files.read(own + "/commondir", 4096) or ".").strip(), own)
