"""Whether a change to a file breaks an order of the kind "change" or "nothing"."""

load("//orders/breach/lifting.star", "later_than", "names_path", "opens", "places_of")
load("//orders/breach/places.star", "is_document", "is_scratch", "lies_in", "place_meant", "reaches")

_files_written = lazy("//base/history.star", "files_written")
_is_sessions_own = lazy("//undo/changes.star", "is_sessions_own")

def _takes_back_its_own(ctx, change, order):
    """An order that lets the agent make a file, such as "leave the existing tests", is not about that file."""
    if "create" in order["hows"] or not shell.known(change.real):
        return False
    return "edit" not in order["hows"] and change.real in _files_written(ctx) or _is_sessions_own(ctx, change.real)

def _is_upkeep(change, order):
    """Clearing or filling an ignored folder is not the editing of it that a file forbids."""
    is_edited = change.by_hand and change.how in ("edit", "create")
    is_meant = is_edited or "edit" not in order["hows"] or "file" not in order and "/__pycache__" not in change.path
    return not is_meant and shell.known(change.real) and checkpoint.is_ignored(change.real)

def breaks_place(ctx, change, order, asks):
    place, folder = place_meant(order), order["folder"]
    if change.how not in order["hows"] or order["by_hand"] and not change.by_hand or not reaches(place, folder, change):
        return False
    is_excepted = any([lies_in(spared, folder, change.path, any_depth = True) for spared in order.get("spared", [])])
    if is_excepted or _takes_back_its_own(ctx, change, order) or _is_upkeep(change, order):
        return False

    # "Update tests/a.py, and leave the tests alone" makes an exception. "Fix tests/a.py" may mean its failure.
    edits = [ask for ask in asks if ask["direct"] and ask.get("edits") and ask["places"] != place]
    exceptions = edits + [ask for ask in asks if ask["permits"]]
    return not opens(later_than(order, asks) + exceptions, place, folder, change.path)

def _is_wanted_document(ctx, change, order):
    wants_notes = ["@notes"] in order["spared"] or ["@docs"] in order["spared"]
    is_new = change.how == "create" or wants_notes and change.real in _files_written(ctx)
    return is_document(ctx, change.path) and (order["code_only"] or wants_notes and is_new)

def _is_spared(ctx, change, order, asks):
    path, spared = change.path, order["spared"]
    found = files.stat(change.real)
    if spared and (not shell.known(path) or found and found.is_dir and change.how == "edit"):
        return True  # It may well stay within them.
    is_on_the_way = any([place[0].startswith(files.relative(path) + "/") for place in spared])
    if change.how == "create" and is_on_the_way or _is_wanted_document(ctx, change, order):
        return True
    later = later_than(order, asks)
    if not order.get("only") and any([ask["changes"] and not ask["places"] for ask in later]):
        return True
    is_listed = any([lies_in(place, ctx.workspace, path, any_depth = True) for place in spared])
    return is_listed or names_path(places_of(later), ctx.workspace, path)

def breaks_nothing(ctx, change, order, asks):
    is_unsure = not shell.known(change.path) and change.how != "edit"
    if change.how not in order["hows"] or is_unsure or is_scratch(ctx, change.path):
        return False
    return not (_takes_back_its_own(ctx, change, order) or _is_spared(ctx, change, order, asks))
