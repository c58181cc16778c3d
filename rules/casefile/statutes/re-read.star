"""A whole file that is already in the context, and unchanged, is not read again unless the agent insists."""

load("//base/ladder.star", "fused", "penalised")
load("//base/task.star", "note_investigation")
load("//casefile/evidence.star", "fingerprint", "note_refused_re_read", "whole_reading")

_ttl_of = lazy("//casefile/ttl.star", "ttl_of")

def _check(ctx, call):
    read = call.reads[0]
    if call.kind != "read" or not read.whole or len(call.reads) > 1 or fused(ctx) or penalised(ctx):
        return None
    record, target = whole_reading(ctx, read.path), files.relative(read.path)
    if not record or files.match(ctx.settings.evidence.always_readable, target.removeprefix(ctx.storage + "/")):
        return None
    is_unchanged = record["print"] and record["print"] == fingerprint(ctx, read.path)
    if is_unchanged and ctx.now - record["at"] < _ttl_of(ctx, read.path, record):
        return deny("re-read", action = "casefile-hit", target = target, rank = "waste")
    return None

def _commit(ctx, call, decision):
    """The refusal stands in for the read that it spared."""
    if decision.statute == "re-read":
        note_refused_re_read(ctx, call.reads[0].path)
        note_investigation(ctx, ctx.agent, text.hash(call.reads[0].path)[:8])

statute("re-read", needs_session = True, check = {"pre_tool:reads": _check}, commit = {"pre_tool:winner": _commit})
