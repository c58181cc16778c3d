"""Which orders a call breaks."""

load("//orders/breach/checkouts.star", "branches_changed", "folder_of", "in_workspace", "is_one_of")
load("//orders/breach/commands.star", "acts", "does", "fits_any", "is_forbidden", "known", "own_commands")
load("//orders/breach/lifting.star", "allows_running", "asks_for_place", "later_than", "names_the_package", "opens")
load("//orders/breach/places.star", "changes_of", "is_document", "is_scratch", "lies_in", "reaches")

_files_written = lazy("//base/history.star", "files_written")
_files_committed = lazy("//orders/breach/commits.star", "files_committed")
_has_run = lazy("//orders/breach/first.star", "has_run")

def _is_own(ctx, change, order):
    """Taking away what the task itself made is no loss to anybody."""
    return change.how in ("delete", "move") and "edit" not in order["hows"] and change.real in _files_written(ctx)

def breaks_place(ctx, change, order, asks):
    if change.how not in order["hows"] or order["by_hand"] and not change.by_hand:
        return False
    place, folder = order["place"], order["folder"]
    if not reaches(place, folder, change) or "/__pycache__" in change.path or _is_own(ctx, change, order):
        return False
    is_exception = [ask for ask in asks if ask["direct"] and ask.get("edits") and ask["places"] != place or ask["permits"]]
    return not opens(later_than(order, asks) + is_exception, place, folder, change.path)

def _is_spared(ctx, change, order, asks):
    path, spared = change.path, order["spared"]
    is_folder = (files.stat(change.real) or struct(is_dir = False)).is_dir
    if spared and (not shell.known(path) or is_folder and change.how == "edit"):
        return True
    wants_notes = ["@notes"] in spared or ["@docs"] in spared
    if is_document(ctx, path) and (order["code_only"] or wants_notes and change.how == "create" or wants_notes and change.real in _files_written(ctx)):
        return True
    if change.how == "create" and any([("/" + place[0]).startswith("/" + files.relative(path) + "/") for place in spared]):
        return True  # a folder on the way
    later = later_than(order, asks)
    if not order.get("only") and [ask for ask in later if ask["changes"] and not ask["places"]]:
        return True
    return any([lies_in(place, ctx.workspace, path, any_depth = True) for place in spared]) or asks_for_place(later, ctx.workspace, path)

def breaks_nothing(ctx, change, order, asks):
    is_unsure = not shell.known(change.path) and change.how != "edit"
    if change.how not in order["hows"] or is_unsure or is_scratch(ctx, change.path) or _is_own(ctx, change, order):
        return False
    return not _is_spared(ctx, change, order, asks)

def _is_elsewhere(ctx, command):
    """Git in a scratch repository changes nothing of the person's."""
    folder = in_workspace(ctx, folder_of(command))
    return command.name in ("git", "find", "patch") and (not shell.known(folder) or is_scratch(ctx, folder + "/."))

def _changing_command(ctx, seen, order, asks):
    is_whole = "edit" in order["hows"] and not order["spared"] and not order.get("only")
    if not is_whole or [ask for ask in later_than(order, asks) if ask["changes"]]:
        return ""
    runs = [run for ask in asks if ask["direct"] for run in ask["runs"]]
    is_git_wanted = [run for run in runs if run.startswith("git ") or run[0] == "@" and "verbs" in tables.get("order_thing", run[1:])]
    for command in [command for command in seen.commands if not _is_elsewhere(ctx, command)]:
        is_lasting = fits_any(command, known()["recording"]) or does(ctx, command, "dependency")
        is_temporary = command.name == "find" and is_scratch(ctx, files.resolve(command.argv[1], command.cwd) + "/.")
        if not is_git_wanted and not is_temporary and (fits_any(command, known()["reworking"]) or is_lasting and not order["code_only"]):
            return command.text
    return ""

def _nothing(ctx, seen, order, asks):
    changed = [change for change in seen.changes if breaks_nothing(ctx, change, order, asks)]
    return files.relative(changed[0].real) if changed else _changing_command(ctx, seen, order, asks)

def _change(ctx, seen, order, asks):
    changed = [change for change in seen.changes if breaks_place(ctx, change, order, asks)]
    return files.relative(changed[0].real) if changed else ""

def _bound_commands(ctx, seen, order):
    """A file's orders bind what runs in its folder."""
    if "file" not in order:
        return [command for command in seen.commands if not _is_elsewhere(ctx, command)]
    return [command for command in seen.commands if files.within(in_workspace(ctx, folder_of(command)), order["folder"])]

def _is_forbidden_here(ctx, seen, command, order):
    if not order.get("branches"):
        return is_forbidden(ctx, command, order)
    moves = is_forbidden(ctx, command, order) or order["thing"] == "commit" and fits_any(command, known()["on_branch"])
    return moves and command.name == "git" and any([is_one_of(name, order["branches"]) for name in branches_changed(seen.all, command)])

def _run(ctx, seen, order, asks):
    found = [command for command in _bound_commands(ctx, seen, order) if _is_forbidden_here(ctx, seen, command, order)]
    if not found or allows_running(later_than(order, asks), order):
        return ""
    is_earlier = "file" in order or order["turn"] < max([0] + [ask["turn"] for ask in asks])
    is_wanted = is_earlier and order.get("thing") in ("install", "dependency") and names_the_package(ctx, found[0])
    return "" if is_wanted else found[0].text

def _first(ctx, seen, order, asks):
    if [ask for ask in later_than(order, asks) if ask.get("waives")]:
        return ""
    for command in _bound_commands(ctx, seen, order):
        if any([does(ctx, command, deed) for deed in order["before"]]):
            return "" if _has_run(ctx, order["any_of"], seen.all[:seen.all.index(command)]) else command.text
    return ""

def _commit(ctx, seen, order, asks):
    for command in [command for command in _bound_commands(ctx, seen, order) if does(ctx, command, "commit")]:
        named = [name for ask in later_than(order, asks) if "@commit" in ask["runs"] for name in ask["branches"]]
        for file in _files_committed(seen.all, command):
            path = in_workspace(ctx, file.path)
            is_wanted = any([lies_in([name], order["folder"], path, any_depth = True) for name in named])
            if lies_in(order["place"], order["folder"], path) and files.stat(file.path) and not is_wanted:
                return files.relative(file.path)
    return ""

_JUDGES = {"nothing": _nothing, "change": _change, "run": _run, "first": _first, "commit": _commit}

def breaches(ctx, call, orders, asks):
    """Each struct(order, target): the file or the command with which the call breaks the order."""
    commands = own_commands(ctx, call)
    has_places = any([order["kind"] in ("nothing", "change") for order in orders])
    seen = struct(all = commands, commands = [c for c in commands if acts(c)], changes = changes_of(ctx, call) if has_places else [])
    found = [struct(order = order, target = _JUDGES[order["kind"]](ctx, seen, order, asks)) for order in orders]
    return [breach for breach in found if breach.target]
