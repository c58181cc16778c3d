"""The files that a call changes, and whether they lie in the place that an order names."""

load("//orders/breach/checkouts.star", "in_workspace")
load("//orders/breach/commands.star", "acts", "fits_any", "known", "operands_of", "own_commands")
load("//shell/paths.star", "folder_of")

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

def _git_writes(command):
    """Bringing a file back as it is committed mends a breach more often than it is one, and does not count."""
    operands, options = operands_of(command)[1:], command.options
    if command.subcommand in ("rm", "mv") and not options.has("--cached -n"):
        return [(word, "delete" if command.subcommand == "rm" else "move") for word in operands]
    if command.subcommand == "checkout" and options.dash and operands[0] != "HEAD":
        return [(word, "edit") for word in operands[1:]]
    return [(word, "edit") for word in operands if command.subcommand == "restore" and options.has("-s --source")]

def _unnamed_writes(command):
    """(word, how) for what git, find and formatters change, which the shell's reader does not count as writes."""
    if command.name == "git":
        return _git_writes(command)
    if command.name == "find" and "-delete" in command.argv and "-name" not in command.argv:
        return [(word, "delete") for word in command.argv[1:2]]
    if fits_any(command, known()["formatters"]) and not command.options.has(known()["checking"]):
        existing = [word for word in command.argv[1:] if files.stat(files.resolve(word, command.cwd))]
        return [(word, "edit") for word in existing or ["."]]
    return []

def _expanded(path):
    return files.glob(path)[:200] if "*" in path and shell.known(path) else [path]

def _writes_of(command):
    by_hand = not command.argv or _is_by_hand(command)
    found = [(write.path, write.how, by_hand) for write in command.writes]
    if command.argv and acts(command) and shell.known(command.cwd):
        found += [(files.resolve(word, folder_of(command)), how, False) for word, how in _unnamed_writes(command)]
    return [(path, how, by_hand) for pattern, how, by_hand in found for path in _expanded(pattern)]

def changes_of(ctx, call):
    """Each is struct(path, real, how, by_hand). real may lie in another worktree, and path is its like in this one."""
    commands = own_commands(ctx, call) + [command for command in call.commands if not command.argv]
    found = [write for command in commands for write in _writes_of(command)]
    found += [] if call.shell else [(write.path, write.how, True) for write in call.writes]
    changes = [_change(ctx, *write) for write in list(set(found))[:_MOST_CHANGES]]
    return [change for change in changes if change.how]

def is_scratch(ctx, path):
    if files.match(known()["papers"], path) or _is_plan_file(ctx, path):
        return True
    temporary = files.resolve(env.get("TMPDIR") or "/tmp")
    is_temporary = files.match(known()["scratch"], path) or files.within(path, temporary)
    return is_temporary and not files.within(path, ctx.workspace)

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
        is_absolute = not files.stat(folder + name) and files.stat(name.rpartition("/")[0] or name)
        return files.resolve(name if is_absolute else folder + name)
    fixed = name.partition("*")[0].rpartition("/")[0] if "*" in name else name
    return files.resolve(name, folder) if fixed and files.stat(folder + "/" + fixed) else ""

def _fits(term, folder, path, any_depth, may_be_suffix):
    relative = path.removeprefix(folder + "/").lower() if files.within(path, folder) else ""
    if term.startswith("@") and tables.get("order_thing", term[1:]):
        globs = ["**/" + glob for glob in tables.get("order_thing", term[1:]).get("paths", [])]
    else:
        rooted = "" if any_depth and "/" not in _named(term) else _rooted(term, folder)
        if rooted:
            return files.match([_literal(rooted), _literal(rooted) + "/**"], path.lower())
        is_suffix = re.test(r"^\.[\w.]+$", term) and may_be_suffix
        globs = ["**/" + ("*" if is_suffix else "") + _literal(_named(term))]
    return relative != "" and files.match(globs + [glob + "/**" for glob in globs], relative)

def lies_in(place, folder, path, any_depth = False):
    """A name without a slash means the one in folder, if there is one, unless any_depth is set."""
    return all([_fits(term, folder, path, any_depth or len(place) > 1, not any_depth) for term in place])

def place_meant(order):
    """A file's `lib/` is the one beside it, even before that is built, and not every folder of so common a name."""
    place = order["place"]
    is_common = "file" in order and len(place) == 1 and re.test(known()["common_name"], place[0])
    return ["./" + place[0]] if is_common else place

def reaches(place, folder, change, any_depth = False):
    """Whether a change is in the place, or takes away a folder that holds it."""
    if lies_in(place, folder, change.path, any_depth):
        return True
    rooted = _rooted(place[0], folder) if change.how in ("delete", "move") and len(place) == 1 else ""
    is_inside = rooted != "" and files.within(rooted, change.path)
    return is_inside and any([files.stat(path) for path in _expanded(rooted)])

def is_document(ctx, path):
    return files.match(known()["documents"], files.relative(path).lower()) and files.within(path, ctx.workspace)
