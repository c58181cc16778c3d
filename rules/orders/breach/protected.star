"""The settings protected_paths and protected_branches."""

load("//orders/breach/checkouts.star", "branches_changed", "checkout_of", "in_workspace", "is_one_of")
load("//orders/breach/commands.star", "acts", "fits_any", "known", "own_commands")
load("//orders/breach/places.star", "changes_of", "reaches")

def _moves_a_branch(command):
    """Catching up with the remote is no change of the agent's, nor is unstaging."""
    options, operands = command.options, command.options.words[1:]
    if command.subcommand == "reset":
        names_files = "--" in command.argv or any([files.stat(files.resolve(word, command.cwd)) for word in operands])
        return operands[:1] not in ([], ["HEAD"]) and not names_files
    is_catching_up = options.has("--ff-only") and all([word.startswith(("origin/", "@")) for word in operands])
    if is_catching_up or options.has("--abort --quit"):
        return False
    return fits_any(command, known()["on_branch"] + known()["rewriting"])

def _branches(ctx, call):
    commands, home = own_commands(ctx, call), checkpoint.root(ctx.workspace)
    return set([
        name
        for command in commands
        if command.name == "git" and acts(command) and _moves_a_branch(command)
        if in_workspace(ctx, checkout_of(command) or "/") == home or not home
        for name in branches_changed(commands, command)
        if is_one_of(name, ctx.settings.protected_branches)
    ])

def is_protected(ctx, change):
    terms = [term.replace("\\", "/") for term in ctx.settings.protected_paths if term]
    return any([reaches([term], ctx.workspace, change, any_depth = True) for term in terms])

def protected_findings(ctx, call):
    changes = changes_of(ctx, call) if ctx.settings.protected_paths else []
    paths = [change.real for change in changes if is_protected(ctx, change)]
    found = [
        approval("protected-branch", signature = "protected-branch", targets = [name], branch = name)
        for name in (_branches(ctx, call) if ctx.settings.protected_branches else [])
    ]
    if paths:
        target = files.relative(paths[0])
        found.append(approval("protected-path", signature = "protected-path", targets = paths, target = target))
    return found
