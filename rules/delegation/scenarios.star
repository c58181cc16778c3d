"""The three kinds of work that should have been delegated: a wide search, a long document, a batch of edits."""

load("//delegation/kpi.star", "award", "delegation_pool", "kpi")
load("//discipline/budget.star", "budget")
load("//discipline/ladder.star", "fused")

_LINES_EXAMINED = 200

def scenario(ctx, call, searches):
    """Scores a completed call, and returns a note if it should have been delegated."""
    state, settings = kpi(ctx), ctx.settings.delegation
    if call.shell and ctx.host in settings.bare_shell_hosts and "description" not in call.args:
        state.cannot_delegate = True
    name = _batch(ctx, call) or _document(ctx, call) or searches and _search(settings, call.result)
    if not name:
        return None
    key = "delegated" if budget(ctx).delegations else name
    if key in state.scored:
        return None
    state.scored.append(key)
    if key == "delegated":
        award(ctx, "kpi-delegated", ctx.settings.kpi.delegated, name)
    elif _could_delegate(ctx):
        award(ctx, "kpi-not-delegated", ctx.settings.kpi.not_delegated, name)
        return note("should-delegate", work = ctx.say("work-" + name), points = ctx.settings.kpi.not_delegated)
    return None

def _could_delegate(ctx):
    guarded = (tables.get("host", ctx.host) or {}).get("hooks_in_subagents")
    return guarded and ctx.settings.delegation.available and not kpi(ctx).cannot_delegate and not fused(ctx) and delegation_pool(ctx) > 0

def _batch(ctx, call):
    edited, limit = kpi(ctx).edited, ctx.settings.delegation.batch_files
    if len(edited) >= limit:
        return None
    edited.extend(list(set([text.hash(write.path) for write in call.writes if write.how in ("overwrite", "edit")]) - set(edited))[:limit])
    return "batch" if len(edited) >= limit else None

def _document(ctx, call):
    if call.kind != "read" or not call.reads:
        return None
    path = call.reads[0].path
    found = files.stat(path)
    large = found and found.size > ctx.settings.size.bytes and files.is_text(path)
    return "document" if large or call.result.count("\n") > ctx.settings.delegation.document_lines else None

def _search(settings, output):
    names = set([line.partition(":")[0].strip().replace("\\", "/") for line in output.split("\n", _LINES_EXAMINED)[:_LINES_EXAMINED]])
    paths = [name for name in names if ("/" in name or "." in name[:-1]) and name.strip("./") and not _looks_like_code(name)]
    folders = set([path.rpartition("/")[0] for path in paths if "/" in path])
    return "search" if len(paths) >= settings.search_files or len(folders) >= settings.search_folders else None

def _looks_like_code(name):
    return len(name) > 300 or any([mark in name for mark in (" ", "\t", "(", "=", "\"", "<", ";", "//")])
