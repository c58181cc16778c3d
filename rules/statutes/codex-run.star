"""Bookkeeping inside a delegated Codex run: that its hooks fire, and what it is denied."""

load("//lib/codex/record.star", "record")

redact = lazy("//lib/redact.star", "redact")

_CALL_CHARS = 300

def _heard(ctx, _):
    record(ctx).heard = True

def _judged(ctx, call, decision):
    if decision.passed:
        return
    run = record(ctx)
    run.denials += 1
    denial = {
        "call": text.cut(redact(call.command if call.shell else "%s %s" % (call.tool, call.target)), _CALL_CHARS),
        "reason": decision.winner.key,
    }
    if denial not in run.denied and len(run.denied) < ctx.settings.codex.max_listed:
        run.denied.append(denial)

statute(
    "codex-run",
    core = True,
    update = {"session_start:delegated": _heard, "prompt:delegated": _heard},
    commit = {"pre_tool:delegated": _judged},
)
