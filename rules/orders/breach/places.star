"""The files that a call changes, and whether they lie in the place that an order names."""

load("//orders/breach/checkouts.star", "folder_of", "in_workspace")
load("//orders/breach/commands.star", "acts", "fits_any", "known", "operands_of", "own_commands")

_is_plan_file = lazy("//base/plan.star", "is_plan_file")

_MOST_CHANGES = 2000

def _change(ctx, path, how, by_hand):
    """how becomes edit, create, delete or move, or "" for what changes nothing."""
    found = files.stat(path) if shell.known(path) else how == "edit"
    if how == "meta":
        how = "" if found else "create"
    elif how == "delete":
        how = how if found or not shell.known(path) else ""
    elif not found:
        how = "create"
    elif how != "move":
        how = "edit"
    return struct(path = in_workspace(ctx, path), real = path, how = how, by_hand = by_hand)

def _is_by_hand(command):
    feeder = command.piped_from if command.name in ("tee", "cat") else None
    is_editor = shell.like(known()["editors"], (feeder or command).name) or command.name == "tee" and not feeder
    return bool(is_editor or command.owner and not command.script)

def _unnamed_writes(command):
    """(word, how) for what git, find and formatters change, which the shell's reader does not count as writes."""
    operands = operands_of(command)
    if command.name == "git" and command.subcommand in ("rm", "mv") and not command.options.has("--cached -n"):
        return [(word, "delete" if command.subcommand == "rm" else "move") for word in operands[1:]]
    if command.name == "git" and command.subcommand == "checkout" and "--" in command.argv[3:] and operands[1:2] not in (["HEAD"], []):
        return [(word, "edit") for word in command.argv[command.argv.index("--") + 1:] if command.argv[command.argv.index("--") - 1] != "checkout"]
    if command.name == "git" and command.subcommand == "restore" and command.options.has("-s --source"):
        return [(word, "edit") for word in operands[1:]]
    if command.name == "find" and ("-delete" in command.argv) and "-name" not in command.argv:
        return [(word, "delete") for word in command.argv[1:2]]
    if fits_any(command, known()["formatters"]) and not command.options.has(known()["checking"]):
        return [(word, "edit") for word in [word for word in operands if files.stat(files.resolve(word, command.cwd))] or ["."]]
    return []

def _expanded(path):
    return files.glob(path)[:200] if "*" in path and shell.known(path) else [path]

def changes_of(ctx, call):
    """Each is struct(path, real, how, by_hand): path is as the workspace has it, though real may lie in another worktree."""
    found = [] if call.shell else [(write.path, write.how, True) for write in call.writes]
    commands = own_commands(ctx, call)
    for command in commands + [command for command in call.commands if not command.argv]:
        by_hand = not command.argv or _is_by_hand(command)
        found += [(path, write.how, by_hand) for write in command.writes for path in _expanded(write.path)]
    for command in [command for command in commands if acts(command) and shell.known(command.cwd)]:
        found += [(path, how, False) for word, how in _unnamed_writes(command) for path in _expanded(files.resolve(word, folder_of(command)))]
    changes = [_change(ctx, *write) for write in list(set(found))[:_MOST_CHANGES]]
    return [change for change in changes if change.how]

def is_scratch(ctx, path):
    if files.match(known()["papers"], path) or _is_plan_file(ctx, path):
        return True
    temporary = files.resolve(env.get("TMPDIR") or "/tmp")
    return not files.within(path, ctx.workspace) and (files.match(known()["scratch"], path) or files.within(path, temporary))

def _literal(path):
    return re.sub(r"[\[\]\\]", r"\${0}", path.lower())

def _named(term):
    return re.sub(r"(?:/\*\*?|/\*\*/\*|/\.\.\.|/)$", "", term.removeprefix("./")) or "."

def _rooted(term, folder):
    """The path that a term names, or "" if it may lie at any depth."""
    name = _named(term)
    if name.startswith(("~", "../")) or term.startswith("./") or re.test(r"^[A-Za-z]:/", name):
        return files.resolve(name, folder)
    if name.startswith("/"):
        return files.resolve(folder + name if files.stat(folder + name) or not files.stat(name.rpartition("/")[0] or name) else name)
    fixed = name.partition("*")[0].rpartition("/")[0] if "*" in name else name
    return files.resolve(name, folder) if fixed and files.stat(folder + "/" + fixed) else ""

def _fits(term, folder, path, any_depth):
    relative = path.removeprefix(folder + "/").lower() if files.within(path, folder) else ""
    if term.startswith("@") and tables.get("order_thing", term[1:]):
        globs = ["**/" + glob for glob in tables.get("order_thing", term[1:]).get("paths", [])]
    else:
        rooted = "" if any_depth and "/" not in _named(term) else _rooted(term, folder)
        if rooted:
            return files.match([_literal(rooted), _literal(rooted) + "/**"], path.lower())
        is_suffix = re.test(r"^\.[\w.]+$", term) and not any_depth
        globs = ["**/" + ("*" if is_suffix else "") + _literal(_named(term))]
    return relative != "" and files.match(globs + [glob + "/**" for glob in globs], relative)

def lies_in(place, folder, path, any_depth = False):
    """A name without a slash means the one in folder, if there is one, unless any_depth is set."""
    return all([_fits(term, folder, path, any_depth or len(place) > 1) for term in place])

def reaches(place, folder, change, any_depth = False):
    """Whether a change is in the place, or takes away a folder that holds it."""
    if lies_in(place, folder, change.path, any_depth):
        return True
    rooted = _rooted(place[0], folder) if change.how in ("delete", "move") and len(place) == 1 else ""
    return rooted != "" and files.within(rooted, change.path) and bool(_expanded(rooted) and files.stat(_expanded(rooted)[0]))

def is_document(ctx, path):
    return files.match(known()["documents"], files.relative(path).lower()) and files.within(path, ctx.workspace)
