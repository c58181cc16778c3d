"""The orders in instruction files and in generated files' headers. A file is read once, until it changes."""

_read_instructions = lazy("//orders/reader/files/read.star", "read_instructions")
_header_order = lazy("//orders/headers.star", "header_order")
_note_bans = lazy("//orders/looking.star", "note_bans")
_changes_of = lazy("//orders/breach/places.star", "changes_of")

# By path: its stamp, its orders, and the files that it imports.
_files = store("orders.files", limit = 200)

# The orders that the person has switched off, by id.
_switched_off = shared("orders.off", lasting = True)

_HEAD_BYTES = 2048
_LARGEST, _DEEPEST, _MOST_FOLDERS, _MOST_IMPORTS = 4 << 20, 16, 40, 8

def _front_matter(content):
    opening = content[:2000].removeprefix("\ufeff").replace("\r\n", "\n")
    return opening[4:].partition("\n---")[0] if opening.startswith("---\n") else ""

def _is_scoped(path, content):
    front = _front_matter(content)
    is_on_demand = path.endswith((".mdc", ".instructions.md")) and not re.test("alwaysApply|applyTo", front)
    known = tables.get("order_calls", "all")
    return is_on_demand or front and re.test(known["scoped"], front) and not re.test(known["unscoped"], front)

def _placed(order, path, folder):
    """The id follows the meaning, so that it outlasts an edit of the file, and is one for a file and its copy."""
    meaning = {key: value for key, value in order.items() if key not in ("said", "line", "instead")}
    return order | dict(file = path, folder = folder, id = text.hash(folder, str(meaning))[:6])

def _read(path, folder):
    content = files.head(path, _LARGEST) or ""
    if _is_scoped(path, content):
        return dict(orders = [], imports = [])
    imports = re.find_all(r"(?m)^(?:[-*] |See )?@([\w~./-]+\.md)\b", content[:20000]) if "@" in content[:20000] else []
    return dict(
        orders = [_placed(order, path, folder) for order in _read_instructions(content, folder)],
        imports = [files.resolve(found[1], path.rpartition("/")[0]) for found in imports[:_MOST_IMPORTS]],
    )

def _refresh(ctx, path, folder, read = _read):
    found, kept = files.stat(path), _files(ctx).get(path)
    if not found or not found.is_file:
        if kept:
            _files(ctx).delete(path)
        return []
    stamp = "%d %s" % (found.size, found.mtime)
    if not kept or kept["stamp"] != stamp:
        for dropped in kept["imports"] if kept else []:
            _files(ctx).delete(dropped)
        kept = read(path, folder) | {"stamp": stamp}
        _files(ctx).put(path, kept)
        _note_bans(ctx, kept["orders"])
    return kept["imports"]

def _folders_between(root, path):
    parts = path.removeprefix(root + "/").split("/")[:_DEEPEST] if path.startswith(root + "/") else []
    return [root + "/" + "/".join(parts[:depth + 1]) for depth in range(len(parts))]

def _in_workspace(ctx, name):
    """The files of that name. One that was there counts, so that its removal is seen."""
    folder, _, pattern = (ctx.workspace + "/" + name).rpartition("/")
    if "*" not in pattern:
        return [folder + "/" + pattern]
    known = [path for path, _ in _files(ctx).items() if path.startswith(folder + "/")]
    return known + (files.find(folder, [pattern])[:_MOST_FOLDERS] if files.stat(folder) else [])

def refresh(ctx, folders):
    """Brings up to date what is known of the instruction files that bear on these folders."""
    names, root = ctx.settings.orders, ctx.workspace
    nested = list(set([between for folder in folders for between in _folders_between(root, folder)]))[:_MOST_FOLDERS]
    sources = [(folder + "/" + name, folder) for folder in [root] + nested for name in names.files]
    sources += [(path, root) for name in names.workspace_files for path in _in_workspace(ctx, name)]
    sources += [(files.resolve(path), root) for path in (tables.get("order_host", ctx.host) or {}).get("files", [])]
    for path, folder in sources:
        for imported in _refresh(ctx, path, folder):
            if imported.rpartition("/")[2] not in names.files or not files.within(imported, root):
                _refresh(ctx, imported, folder)

def _may_have_a_header(ctx, path):
    """The cheap test, which spares most edits the loading of the exact one."""
    head = (files.head(path, _HEAD_BYTES) or "").lower() if shell.known(path) else ""
    return "generated" in head or "生成" in head or _files(ctx).get(path)

def _refresh_header(ctx, change):
    """A header is no instruction file, so it has no stamp, and is looked at whenever its file is about to be edited."""
    order = _header_order(ctx, change, files.head(change.real, _HEAD_BYTES) or "")
    if order:
        orders = [_placed(order, change.real, ctx.workspace)]
        _files(ctx).put(change.real, dict(stamp = "", imports = [], orders = orders))
    elif (_files(ctx).get(change.real) or {}).get("stamp") == "":
        _files(ctx).delete(change.real)

def refresh_for(ctx, call):
    writes = call.writes + [write for command in call.commands for inner in command.inner for write in inner.writes]
    folders = [write.path.rpartition("/")[0] for write in writes] + [command.cwd for command in call.commands]
    refresh(ctx, [folder for folder in list(set(folders))[:_MOST_FOLDERS] if shell.known(folder)])
    if any([_may_have_a_header(ctx, write.path) for write in writes[:_MOST_FOLDERS]]):
        for change in _changes_of(ctx, call)[:_MOST_FOLDERS]:
            if change.how == "edit" and change.by_hand:
                _refresh_header(ctx, change)

def written_orders(ctx):
    orders = [order for _, entry in _files(ctx).items() for order in entry["orders"]]
    return {order["id"]: order for order in reversed(orders)}.values()[::-1]

def is_switched_off(ctx, order):
    return bool(_switched_off(ctx).get(order["id"])) and not ctx.locked("statutes.instructions")

def switch(ctx, order, is_off):
    problem = _switched_off(ctx).put(order["id"], order["file"]) if is_off else _switched_off(ctx).delete(order["id"])
    if problem:
        fail(problem)
