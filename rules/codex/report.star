"""The words for a run that has ended."""

load("//approval/refusal.star", "appeal_step", "approve_command", "next_step")

_MARKS = {"add": "A", "update": "M", "delete": "D"}

# The ends that an exit status does not explain.
_EXPLAINED = ["timeout", "aborted", "spawn-error", "hooks-refused", "hooks-silent"]

def _cut_note(ctx, key, excerpt):
    kept = text.length(excerpt["text"])
    return ctx.say(key, length = excerpt["length"], kept = kept) if excerpt["length"] > kept else ""

def _lines(*parts):
    return "\n".join([part for part in parts if part])

def _block(title, *parts):
    return _lines("--- %s ---" % title, *parts) if any(parts) else ""

def _error(ctx, plan, result):
    if result["code"] not in _EXPLAINED:
        return result["error"]
    cause = ctx.say("codex-ended-" + result["code"], seconds = plan["timeout_sec"])
    return _lines(cause, result["error"] and ctx.say("codex-last-error", error = result["error"]))

def _more(ctx, count):
    return ctx.say("codex-more", count = count) if count > 0 else ""

def _changes(ctx, result):
    listed = result["changes"][:ctx.settings.codex.max_listed]
    return _block(
        ctx.say("codex-changes"),
        _lines(*["%s %s" % (_MARKS.get(change["kind"], "M"), text.one_line(change["path"])) for change in listed]),
        _more(ctx, result["change_count"] - len(listed)),
        ctx.say("codex-patches-only") if result["patches_only"] else "",
    )

def _next_step(ctx, run, request):
    if run["orphan"]:
        key = "codex-red-line" if request["redline"] else "codex-request"
        terminal = approve_command(ctx, request)
        return ctx.say(key, command = request["command"], terminal = terminal, session = ctx.session)
    if request["redline"]:
        return ctx.say("only-an-appeal", how = appeal_step(ctx, request["command"]))
    return next_step(ctx, request)

def _denials(ctx, run, record, requests):
    return _block(
        ctx.say("codex-denied", count = record["denials"]),
        _lines(*["`%s`: %s" % (denial["call"], denial["reason"]) for denial in record["denied"]]),
        _lines(*[_next_step(ctx, run, request) for request in requests]),
    )

def _fields(ctx, plan, result, record, requests):
    return {
        "ok": result["code"] == "0",
        "code": result["code"],
        "ms": result["ms"],
        "sandbox": plan["sandbox"],
        "stdout": result["stdout"]["text"],
        "stdout_length": result["stdout"]["length"],
        "stderr": result["stderr"]["text"],
        "stderr_length": result["stderr"]["length"],
        "error": _error(ctx, plan, result),
        "usage": result["usage"],
        "changes": result["changes"],
        "change_count": result["change_count"],
        "patches_only": result["patches_only"],
        "governed": record["heard"],
        "session": ctx.session,
        "denied": record["denied"],
        "requests": [request["id"] for request in requests],
        "warnings": plan["warnings"],
    }

def headline(ctx, code, ms, sandbox):
    seconds = "%d.%d" % (ms // 1000, ms % 1000 // 100)
    return ctx.say("codex-done" if code == "0" else "codex-failed", code = code, seconds = seconds, sandbox = sandbox)

def report(ctx, run, record, requests):
    """Words the result for its reader: a model, a person or a program."""
    plan, result = run["plan"], run["result"]
    ok, answer, error = result["code"] == "0", result["stdout"]["text"], _error(ctx, plan, result)
    if run["reader"] == "program":
        return {"ok": ok, "fields": _fields(ctx, plan, result, record, requests)}
    apart = run["reader"] == "person"  # who may pipe the answer on
    stderr, answer_note = result["stderr"]["text"].rstrip(), _cut_note(ctx, "codex-cut-head", result["stdout"])
    words = _lines(
        headline(ctx, result["code"], result["ms"], plan["sandbox"]),
        answer_note if apart else _block("stdout", answer.rstrip(), answer_note),
        _block("stderr", _cut_note(ctx, "codex-cut-tail", result["stderr"]), stderr),
        _block("error", error),
        "" if answer.strip() or stderr or error else ctx.say("codex-no-output"),
        _changes(ctx, result),
        _denials(ctx, run, record, requests),
        ctx.say("codex-usage", **result["usage"]) if result["usage"] else "",
        "" if plan["govern"] else ctx.say("codex-ungoverned"),
        *plan["warnings"]
    )
    return {"ok": ok, "answer": answer if apart else "", "text": words}
