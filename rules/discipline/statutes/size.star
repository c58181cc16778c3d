"""Trigger 3: do not flood the context."""

load("//base/task.star", "is_audit")

_reading = lazy("//base/remedies.star", "reading")

# A file of up to this many times the limit takes about as much context in two ranges, and a round trip more.
_LEEWAY = 2

def _whole_reads(ctx, call):
    if call.shell:
        printed = [read for command in call.commands if _prints_freely(ctx, command) for read in command.reads]
        return _judge(ctx, "bash-gate", printed)
    return _judge(ctx, "read-gate", call.reads) if call.kind == "read" else None

def _prints_freely(ctx, command):
    return command.program.lower() in ctx.settings.size.printers and command.to_terminal

def _judge(ctx, key, reads):
    paths = [read.path for read in reads[:ctx.settings.evidence.files_per_call] if read.whole]
    sizes = [(_size(ctx, path), path) for path in paths]
    limit = ctx.settings.size.bytes * (1 if ctx.settings.strict or is_audit(ctx) else _LEEWAY)
    if _total(sizes) <= limit:
        return None
    sizes = [(size, path) for size, path in sizes if files.is_text(path)]
    if _total(sizes) <= limit:
        return None
    remedies = [_reading(path) for _, path in sizes] + ["search"]
    return _breach(ctx, key, remedies, target = files.relative(max(sizes)[1]), kb = (_total(sizes) + 1023) // 1024)

def _size(ctx, path):
    found = files.stat(path)
    is_shown_as_text = not path.lower().endswith(tuple(ctx.settings.size.not_text))
    return found.size if found and found.is_file and is_shown_as_text else 0

def _total(sizes):
    total = 0
    for size, _ in sizes:
        total += size
    return total

def _search(ctx, call):
    limit = call.spec.get("limit")  # only an argument that this host's tool has
    if not limit or call.args.get("output_mode") != "content" or call.args.get(limit):
        return None
    if not ctx.settings.strict:
        host, lines = tables.get("host", ctx.host) or {}, ctx.settings.size.search_lines
        if host.get("caps_searches") and call.args.get(limit) == None:  # 0 lifts the host's cap
            return None
        if host.get("rewrites_calls") and not is_audit(ctx):
            return note("search-limited", action = "search-limited", lines = lines, set_args = {limit: lines})
    return _breach(ctx, "grep-gate", ["search"], argument = limit, target = str(call.args.get("pattern", call.target)))

def _breach(ctx, key, remedies, **params):
    return log("audit-read-allow", **params) if is_audit(ctx) else violation(key, remedies = remedies, **params)

statute("size", needs_session = True, check = {"pre_tool:reads": _whole_reads, "pre_tool:searches": _search})
