"""A whole file that is already in the context, and unchanged, is not read again unless the agent insists."""

load("//base/ladder.star", "fused", "penalised")
load("//base/task.star", "calls_made", "note_investigation")
load("//casefile/evidence.star", "fingerprint", "note_refused_re_read", "whole_reading")

_task_prompt = lazy("//base/history.star", "task_prompt")
_ttl_of = lazy("//casefile/ttl.star", "ttl_of")

# A model that has just been shown a file still has it in mind.
_FRESH_CALLS, _FRESH_MILLISECONDS = 3, 5 * 60 * 1000

_ASKS_AGAIN = "|".join([
    r"(?i)\bre-?(?:read|check|open|load)",
    r"\b(?:read|look|check|open)\w*\b.{0,60}\b(?:again|twice|once more)\b",
    r"(?:重新?|再)[^，。]{0,3}[读讀看]|两[遍次]",
])

def _is_fresh(ctx, record):
    is_near = calls_made(ctx) - record.get("call", 0) <= _FRESH_CALLS and ctx.now - record["at"] < _FRESH_MILLISECONDS
    return is_near or ctx.settings.strict

def _check(ctx, call):
    read = call.reads[0]
    if call.kind != "read" or not read.whole or len(call.reads) > 1 or fused(ctx) or penalised(ctx):
        return None
    record, target = whole_reading(ctx, read.path), files.relative(read.path)
    if not record or files.match(ctx.settings.evidence.always_readable, target.removeprefix(ctx.storage + "/")):
        return None
    if not ctx.settings.strict and re.test(_ASKS_AGAIN, _task_prompt(ctx)):
        return None
    is_unchanged = record["print"] and record["print"] == fingerprint(ctx, read.path)
    if is_unchanged and ctx.now - record["at"] < _ttl_of(ctx, read.path, record, _is_fresh(ctx, record)):
        return deny("re-read", action = "casefile-hit", target = target, rank = "waste")
    return None

def _commit(ctx, call, decision):
    """The refusal stands in for the read that it spared."""
    if decision.statute == "re-read":
        note_refused_re_read(ctx, call.reads[0].path)
        note_investigation(ctx, ctx.agent, text.hash(call.reads[0].path)[:8])

statute("re-read", needs_session = True, check = {"pre_tool:reads": _check}, commit = {"pre_tool:winner": _commit})
