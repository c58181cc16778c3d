"""A whole file that is already in the context, and unchanged, is not read again unless the agent insists."""

load("//casefile/evidence.star", "fingerprint", "known", "memory")
load("//core/task.star", "task")
load("//discipline/ladder.star", "fused", "penalised")

_ttl_of = lazy("//casefile/ttl.star", "ttl_of")

def _check(ctx, call):
    read = call.reads[0]
    if call.kind != "read" or not read.whole or len(call.reads) > 1 or fused(ctx) or penalised(ctx):
        return None
    record = known(ctx).get(read.path)
    if not record or record.get("whole_in") != memory(ctx).context or record.get("refused_in") == ctx.chain:
        return None
    target = files.relative(read.path)
    if files.match(ctx.settings.evidence.always_readable, target):
        return None
    if record["print"] and record["print"] == fingerprint(ctx, read.path) and ctx.now - record["at"] < _ttl_of(ctx, read.path, record):
        return deny("re-read", action = "casefile-hit", target = target, rank = "waste")

def _commit(ctx, call, decision):
    if decision.statute == "re-read":
        path = call.reads[0].path
        known(ctx).put(path, known(ctx).get(path) | {"refused_in": ctx.chain})
        task(ctx).investigated = True

statute("re-read", check = {"pre_tool:reads": _check}, commit = {"pre_tool:winner": _commit})
