"""Tells a linked worktree from its main checkout, by the files that git keeps for them."""

load("//base/repository.star", "git_folder", "shared_git_folder")
load("//shell/paths.star", "folder_of")

def _main_of(root):
    """The main checkout, if root is a linked worktree of one.

    A submodule has no commondir, and a bare repository no checkout.
    """
    shared = shared_git_folder(root) if root else ""
    return shared.removesuffix("/.git") if shared.endswith("/.git") and shared != git_folder(root) else None

def _own_worktree(ctx):
    """The worktree that this agent was given. One that it merely changed into, from the main checkout, is not that."""
    if _main_of(ctx.workspace):
        return ctx.workspace
    root = checkpoint.root(files.resolve(ctx.cwd))
    return root if _main_of(root) and (ctx.agent or files.match(ctx.settings.checkout.given_worktrees, root)) else None

def _folder_changed_by(ctx, command):
    """Where a command that names no file, such as `git commit` or `npm install`, does its work."""
    if command.activity != "mutates" or command.remote or command.writes:
        return None
    if not shell.like(ctx.settings.checkout.changing_commands, command.name + " " + "".join(command.options.words[:1])):
        return None
    folder = folder_of(command, "-C --prefix --dir --cwd")
    return folder if shell.known(folder) else None

def _is_in_checkout(path, main):
    """Worktrees may lie inside the main checkout, and share its .git folder."""
    return files.within(path, main) and not files.within(path, main + "/.git") and checkpoint.root(path) == main

def checkout_findings(ctx, call):
    worktree = _own_worktree(ctx)
    if not worktree:
        return None
    main = _main_of(worktree)
    changed = [write.path for write in call.writes] + [_folder_changed_by(ctx, command) for command in call.commands]
    for path in changed:
        if path and _is_in_checkout(path, main):
            places = dict(target = path, worktree = worktree, instead = worktree + path.removeprefix(main))
            return approval("wrong-checkout", signature = "wrong-checkout", targets = [path], **places)
    return None
