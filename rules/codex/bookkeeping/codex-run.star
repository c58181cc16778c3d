"""Bookkeeping inside a delegated Codex run: that its hooks fire, and what it is denied."""

load("//base/voice.star", "PREFIX")
load("//codex/record.star", "keep_record", "record_of", "run_of")

_redact = lazy("//base/redact.star", "redact")

_KEPT_CHARS = 200

def _heard(ctx, _):
    run = run_of(ctx.agent)
    keep_record(ctx, run, record_of(ctx, run) | {"heard": True})

def _brief(words):
    return text.cut(text.one_line(_redact(words)), _KEPT_CHARS)

def _judged(ctx, call, decision):
    if decision.passed:
        return

    # Where a request was filed, the parent is told its own next step instead of the run's.
    if decision.request:
        reason = ctx.say(decision.winner.key, **decision.winner.params)
    else:
        reason = decision.reason.removeprefix(PREFIX)
    attempt = call.command if call.shell else "%s %s" % (call.tool, call.target)
    denial = {"call": _brief(attempt), "reason": _brief(reason)}
    record = record_of(ctx, run_of(ctx.agent))
    record["denials"] += 1
    if denial not in record["denied"] and len(record["denied"]) < ctx.settings.codex.max_listed:
        record["denied"].append(denial)
    keep_record(ctx, run_of(ctx.agent), record)

statute(
    "codex-run",
    core = True,
    update = {"session_start:delegated": _heard, "prompt:delegated": _heard},
    commit = {"pre_tool:delegated": _judged},
)
