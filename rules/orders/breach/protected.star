"""The settings protected_paths and protected_branches."""

load("//orders/breach/checkouts.star", "branches_changed", "folder_of", "in_workspace", "is_one_of")
load("//orders/breach/commands.star", "acts", "fits_any", "known", "own_commands")
load("//orders/breach/places.star", "changes_of", "reaches")

def _moves_a_branch(command):
    """Catching up with the remote is no change of the agent's, nor is unstaging."""
    operands = command.options.words[1:]
    if command.subcommand == "reset":
        return bool(operands) and operands[0] != "HEAD" and "--" not in command.argv and not files.stat(files.resolve(operands[0], command.cwd))
    if command.options.has("--abort --quit") or command.options.has("--ff-only") and all([word.startswith(("origin/", "@")) for word in operands]):
        return False
    return fits_any(command, known()["on_branch"] + known()["rewriting"])

def _branches(ctx, call):
    commands = own_commands(ctx, call)
    moving = [command for command in commands if command.name == "git" and acts(command) and _moves_a_branch(command)]
    here = [command for command in moving if files.within(in_workspace(ctx, folder_of(command)), checkpoint.root(ctx.workspace) or ctx.workspace)]
    return [name for command in here for name in branches_changed(commands, command) if is_one_of(name, ctx.settings.protected_branches)]

def _paths(ctx, call):
    terms = [term.replace("\\", "/") for term in ctx.settings.protected_paths if term]
    return [c.real for c in changes_of(ctx, call) if any([reaches([term], ctx.workspace, c, any_depth = True) for term in terms])]

def protected_findings(ctx, call):
    paths = _paths(ctx, call) if ctx.settings.protected_paths else []
    branches = _branches(ctx, call) if ctx.settings.protected_branches else []
    found = [approval("protected-path", signature = "protected-path", targets = paths, target = files.relative(paths[0]))] if paths else []
    return found + [approval("protected-branch", signature = "protected-branch", targets = [name], branch = name) for name in set(branches)]
