"""The words for a run that has ended."""

load("//lib/approval/refusal.star", "approve_command", "next_step")

_MARKS = {"add": "A", "update": "M", "delete": "D"}

# The ends that an exit status does not explain.
_EXPLAINED = ["timeout", "aborted", "spawn-error", "hooks-refused", "hooks-silent"]

def seconds(ms):
    return "%d.%d" % (ms // 1000, ms % 1000 // 100)

def _cut_note(ctx, key, excerpt):
    kept = text.length(excerpt["text"])
    return ctx.say(key, length = excerpt["length"], kept = kept) if excerpt["length"] > kept else ""

def _lines(*parts):
    return "\n".join([part for part in parts if part])

def _block(title, *parts):
    return "--- %s ---\n%s" % (title, _lines(*parts)) if _lines(*parts) else ""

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
        _more(ctx, len(result["changes"]) - len(listed)),
        ctx.say("codex-patches-only") if result["patches_only"] else "",
    )

def _next_step(ctx, run, request):
    if run["orphan"]:
        key = "codex-red-line" if request["redline"] else "codex-request"
        return ctx.say(key, command = request["command"], terminal = approve_command(ctx, request), session = ctx.session)
    if request["redline"]:
        return ctx.say("only-an-appeal", command = request["command"])
    return next_step(ctx, request)

def _denials(ctx, run, record, requests):
    return _block(
        ctx.say("codex-denied", count = record["denials"]),
        _lines(*["`%s`: %s" % (denial["call"], denial["reason"]) for denial in record["denied"]]),
        _lines(*[_next_step(ctx, run, request) for request in requests]),
    )

def report(ctx, run, record, requests):
    """Words the result for a model (text), a person (answer, remarks) and a program (fields)."""
    plan, result = run["plan"], run["result"]
    ok, error, answer = result["code"] == "0", _error(ctx, plan, result), result["stdout"]["text"]
    answer_note = _cut_note(ctx, "codex-cut-head", result["stdout"])
    stderr = _lines(_cut_note(ctx, "codex-cut-tail", result["stderr"]), result["stderr"]["text"].rstrip())
    headline = ctx.say("codex-done" if ok else "codex-failed", code = result["code"], seconds = seconds(result["ms"]), sandbox = plan["sandbox"])
    rest = _lines(
        _block("stderr", stderr),
        _block("error", error),
        "" if answer.strip() or stderr or error else ctx.say("codex-no-output"),
        _changes(ctx, result),
        _denials(ctx, run, record, requests),
        ctx.say("codex-usage", **result["usage"]) if result["usage"] else "",
        "" if plan["govern"] else ctx.say("codex-ungoverned"),
        *plan["warnings"]
    )
    return {
        "ok": ok,
        "text": _lines(headline, _block("stdout", answer.rstrip(), answer_note), rest),
        "answer": answer,
        "remarks": _lines(answer_note, headline, rest),
        "fields": {
            "ok": ok,
            "code": result["code"],
            "ms": result["ms"],
            "sandbox": plan["sandbox"],
            "stdout": answer,
            "stdout_length": result["stdout"]["length"],
            "stderr": result["stderr"]["text"],
            "stderr_length": result["stderr"]["length"],
            "error": error,
            "usage": result["usage"],
            "patches_only": result["patches_only"],
            "governed": record["heard"],
            "session": ctx.session,
            "denied": record["denied"],
            "requests": [request["id"] for request in requests],
            "warnings": plan["warnings"],
        },
    }
