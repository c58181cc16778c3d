"""The three kinds of work that should have been delegated: a wide search, a long document, a batch of edits."""

load("//base/ladder.star", "fused")
load(
    "//delegation/kpi.star",
    "award",
    "cannot_delegate",
    "delegation_pool",
    "edits_reach",
    "first_in_session",
    "first_in_task",
    "note_cannot_delegate",
)
load("//discipline/budget.star", "delegations_used")

_LINES_EXAMINED = 200

def scenario(ctx, call, searches):
    """Scores a completed call. Under strict, returns a note the first time that its kind should have been delegated."""
    settings = ctx.settings.delegation
    if call.shell and ctx.host in settings.bare_shell_hosts and "description" not in call.args:
        note_cannot_delegate(ctx)
    name = _batch(ctx, call) or _document(ctx, call) or searches and _search(settings, call.result)
    if not name:
        return None
    if delegations_used(ctx):
        if first_in_task(ctx, "delegated"):
            award(ctx, "kpi-delegated", ctx.settings.kpi.delegated, name)
    elif first_in_task(ctx, name) and _could_delegate(ctx):
        award(ctx, "kpi-not-delegated", ctx.settings.kpi.not_delegated, name)
        if ctx.settings.strict and first_in_session(ctx, name):
            return note("should-delegate", work = ctx.say("work-" + name), points = ctx.settings.kpi.not_delegated)
    return None

def _could_delegate(ctx):
    is_guarded = (tables.get("host", ctx.host) or {}).get("hooks_in_subagents")
    has_subagents = ctx.settings.delegation.available and not cannot_delegate(ctx)
    return is_guarded and has_subagents and not fused(ctx) and delegation_pool(ctx) > 0

def _batch(ctx, call):
    paths = [write.path for write in call.writes if write.how in ("overwrite", "edit")]
    return "batch" if paths and edits_reach(ctx, paths, ctx.settings.delegation.batch_files) else None

def _document(ctx, call):
    if call.kind != "read" or not call.reads or not call.reads[0].whole:
        return None
    path = call.reads[0].path
    found = files.stat(path)
    is_large = found and found.size > ctx.settings.size.bytes and files.is_text(path)
    return "document" if is_large or call.result.count("\n") > ctx.settings.delegation.document_lines else None

def _search(settings, output):
    lines = output.split("\n", _LINES_EXAMINED)[:_LINES_EXAMINED]
    names = set([line.partition(":")[0].strip().replace("\\", "/") for line in lines])
    paths = [name for name in names if _looks_like_path(name) and not _looks_like_code(name)]
    folders = set([path.rpartition("/")[0] for path in paths if "/" in path])
    return "search" if len(paths) >= settings.search_files or len(folders) >= settings.search_folders else None

def _looks_like_path(name):
    return ("/" in name or "." in name[:-1]) and name.strip("./")

def _looks_like_code(name):
    return len(name) > 300 or any([mark in name for mark in (" ", "\t", "(", "=", "\"", "<", ";", "//")])
