"""What a host's file tools read and write."""

load("//base/call.star", "argument")

_patch_writes = lazy("//shell/patch.star", "patch_writes")

def _replacements(spec, args):
    """The (old, new) texts of an edit, which may hold a list of edits."""
    edits = argument(spec, args, "edits")
    edits = [edit for edit in edits if type(edit) == "dict"] if type(edits) == "list" else [args]
    return [(str(argument(spec, edit, "old")), str(argument(spec, edit, "content"))) for edit in edits]

def _added(old, new):
    """The lines that an edit brings in. The rest only says where."""
    kept = set(old.split("\n"))
    return "\n".join([line for line in new.split("\n") if line not in kept])

def replacements(call):
    """The (old, new) texts of an edit call; empty for any other."""
    return _replacements(call.spec, call.args) if call.kind == "edit" else []

def _arrival(spec, args, source):
    """The write at the place to which a tool moves source, if it names one."""
    named = argument(spec, args, "destination")
    if type(named) != "string" or not named:
        return []
    return [struct(path = files.resolve(named, follow = False), how = "move", content = None, source = source)]

def file_effects(spec, args):
    """Returns reads, writes and a short name for the target."""
    kind = spec["kind"]
    if kind == "patch":
        writes = _patch_writes(str(argument(spec, args, "content")), files.resolve("."))
        return [], writes, " ".join([files.relative(write.path) for write in writes])

    named = argument(spec, args, "path")
    if type(named) != "string" or not named:
        return [], [], ""
    how = spec.get("how", "edit" if kind == "edit" else "overwrite")
    path = files.resolve(named, follow = how not in ("delete", "move"))
    spelled = path if kind in ("read", "search") else files.resolve(named, follow = False)
    reads, writes = [], []
    if kind == "read":
        reads = [struct(path = path, whole = not argument(spec, args, "range"))]
    elif kind == "search":
        found = files.stat(path)
        reads = [struct(path = path, whole = False)] if found and found.is_file else []
    elif kind == "edit":
        content = "\n".join([_added(old, new) for old, new in _replacements(spec, args)])
        writes = [struct(path = path, how = how, content = content, spelled = spelled, source = "")]
    elif kind == "write":
        content = str(argument(spec, args, "content")) if "content" in spec else None
        writes = [struct(path = path, how = how, content = content, spelled = spelled, source = "")]
        writes += _arrival(spec, args, path)
    return reads, writes, files.relative(path)
