"""Which orders a call breaks. Each judge returns the file or the command that breaks its order, or ""."""

load("//orders/breach/checkouts.star", "branches_changed", "in_workspace", "is_one_of")
load("//orders/breach/commands.star", "acts", "does", "fits_any", "is_forbidden", "known", "looks", "own_commands")
load("//shell/paths.star", "folder_of")

_allows_running = lazy("//orders/breach/lifting.star", "allows_running")
_later_than = lazy("//orders/breach/lifting.star", "later_than")
_names_path = lazy("//orders/breach/lifting.star", "names_path")
_names_the_package = lazy("//orders/breach/lifting.star", "names_the_package")
_breaks_nothing = lazy("//orders/breach/changes.star", "breaks_nothing")
_breaks_place = lazy("//orders/breach/changes.star", "breaks_place")
_changes_of = lazy("//orders/breach/places.star", "changes_of")
_is_scratch = lazy("//orders/breach/places.star", "is_scratch")
_lies_in = lazy("//orders/breach/places.star", "lies_in")
_place_meant = lazy("//orders/breach/places.star", "place_meant")
_files_committed = lazy("//orders/breach/commits.star", "files_committed")
_session_steps = lazy("//base/record.star", "session_steps")
_has_run = lazy("//orders/breach/first.star", "has_run")

def _bound_folder(order):
    return files.resolve(order["within"], order["folder"]) if "within" in order else order["folder"]

def _is_bound(ctx, command, order):
    """A file's orders bind what runs in its folder. The person's leave a scratch repository alone."""
    folder = folder_of(command)
    if command.name == "find":
        folder = shell.join(folder, "".join(command.argv[1:2]))
    folder = in_workspace(ctx, folder)
    if "file" in order:
        return files.within(folder, _bound_folder(order))
    return command.name not in ("git", "find", "patch") or shell.known(folder) and not _is_scratch(ctx, folder + "/.")

def _asks_for_git(asks):
    runs = [run for ask in asks if ask["direct"] for run in ask["runs"]]
    return any([run.startswith("git ") or "verbs" in (tables.get("order_thing", run[1:]) or {}) for run in runs])

def _changes_unnamed_files(ctx, command, order):
    is_lasting = fits_any(command, known()["recording"]) or does(ctx, command, "dependency")
    return fits_any(command, known()["reworking"]) or is_lasting and not order["code_only"]

def _nothing(ctx, seen, order, asks):
    for change in seen.changes:
        if _breaks_nothing(ctx, change, order, asks):
            return files.relative(change.real)
    is_whole = "edit" in order["hows"] and not order["spared"] and not order.get("only")
    if not is_whole or any([ask["changes"] for ask in _later_than(order, asks)]) or _asks_for_git(asks):
        return ""
    for command in seen.acting:
        if _changes_unnamed_files(ctx, command, order) and _is_bound(ctx, command, order):
            return command.text
    return ""

def _change(ctx, seen, order, asks):
    for change in seen.changes:
        if _breaks_place(ctx, change, order, asks):
            return files.relative(change.real)
    return ""

def _is_forbidden_here(ctx, seen, command, order):
    if not order.get("branches"):
        return is_forbidden(ctx, command, order)
    commits = order["thing"] == "commit" and fits_any(command, known()["on_branch"])
    if command.name != "git" or not (commits or is_forbidden(ctx, command, order)):
        return False
    return any([is_one_of(name, order["branches"]) for name in branches_changed(seen.commands, command)])

def _run(ctx, seen, order, asks):
    judged = seen.acting + (seen.looking if order.get("whole") else [])
    found = [c for c in judged if _is_forbidden_here(ctx, seen, c, order) and _is_bound(ctx, c, order)]
    if not found or _allows_running(_later_than(order, asks), order):
        return ""
    is_earlier = "file" in order or _later_than(order, asks)
    is_wanted = is_earlier and order.get("thing") in ("install", "dependency") and _names_the_package(ctx, found[0])
    return "" if is_wanted else found[0].text

def _has_worked_within(ctx, order):
    folder = "within" in order and _bound_folder(order)
    return folder and any([files.within(step["path"], folder) for step in _session_steps(ctx, "write")])

def _first(ctx, seen, order, asks):
    for command in seen.acting:
        is_due = any([does(ctx, command, deed) for deed in order["before"]])
        if is_due and (_is_bound(ctx, command, order) or _has_worked_within(ctx, order)):
            is_waived = any([ask.get("waives") for ask in _later_than(order, asks)])
            earlier = seen.commands[:seen.commands.index(command)]
            return "" if is_waived or _has_run(ctx, order["any_of"], earlier) else command.text
    return ""

def _commit(ctx, seen, order, asks):
    for command in [c for c in seen.acting if does(ctx, c, "commit") and _is_bound(ctx, c, order)]:
        wanted = [name for ask in _later_than(order, asks) if "@commit" in ask["runs"] for name in ask["names"]]
        for file in _files_committed(seen.commands, command):
            path, folder = in_workspace(ctx, file.path), order["folder"]
            is_added = _lies_in(_place_meant(order), folder, path) and files.stat(file.path)
            if is_added and not _names_path(wanted, folder, path):
                return files.relative(file.path)
    return ""

_JUDGES = {"nothing": _nothing, "change": _change, "run": _run, "first": _first, "commit": _commit}

def breaches(ctx, call, orders, asks):
    """Each struct(order, target) for an order that the call breaks."""
    commands = own_commands(ctx, call)
    acting = [command for command in commands if acts(command)]
    seen = struct(
        commands = commands,
        acting = acting + [command.parent for command in acting if command.parent in commands],  # sudo, say
        looking = [command for command in commands if looks(command)],
        changes = _changes_of(ctx, call) if any(["hows" in order for order in orders]) else [],
    )
    found = [struct(order = order, target = _JUDGES[order["kind"]](ctx, seen, order, asks)) for order in orders]
    return [breach for breach in found if breach.target]
