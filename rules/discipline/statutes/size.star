"""Trigger 3: do not flood the context."""

load("//core/task.star", "task")

def _whole_reads(ctx, call):
    if call.shell:
        printed = [read for command in call.commands if _prints_freely(ctx, command) for read in command.reads]
        return _judge(ctx, "bash-gate", printed)
    return _judge(ctx, "read-gate", call.reads) if call.kind == "read" else None

def _prints_freely(ctx, command):
    return command.program.lower() in ctx.settings.size.printers and command.to_terminal

def _judge(ctx, key, reads):
    sizes = [(_size(ctx, read.path), read.path) for read in reads[:ctx.settings.evidence.files_per_call] if read.whole]
    limit = ctx.settings.size.bytes
    if _total(sizes) <= limit:
        return None
    sizes = [(size, path) for size, path in sizes if files.is_text(path)]
    if _total(sizes) > limit:
        return _breach(ctx, key, target = files.relative(max(sizes)[1]), kb = (_total(sizes) + 1023) // 1024)

def _size(ctx, path):
    found = files.stat(path)
    return found.size if found and found.is_file and not path.lower().endswith(tuple(ctx.settings.size.not_text)) else 0

def _total(sizes):
    total = 0
    for size, _ in sizes:
        total += size
    return total

def _search(ctx, call):
    limit = call.spec.get("limit")  # only an argument that this host's tool has
    if limit and call.args.get("output_mode") == "content" and not call.args.get(limit):
        return _breach(ctx, "grep-gate", argument = limit, target = str(call.args.get("pattern", call.target)))

def _breach(ctx, key, **params):
    if task(ctx, agent = "").is_audit:
        return log("audit-read-allow", **params)
    return violation(key, **params)

statute("size", needs_session = True, check = {"pre_tool:reads": _whole_reads, "pre_tool:searches": _search})
