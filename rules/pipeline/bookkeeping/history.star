"""Bookkeeping: enters what was asked, run, written and refused in the record of the task."""

load("//base/record.star", "add_step", "task_id")

_objections = lazy("//base/decision.star", "objections")
_pushed_by = lazy("//pipeline/pushes.star", "pushed_by")
_redact = lazy("//base/redact.star", "redact")

_COMMAND_KEPT, _WRITES_KEPT = 300, 128

def _prompt(ctx, prompt):
    add_step(ctx, "prompt", task = task_id(ctx), text = _redact(prompt.text))

def _completed(ctx, call):
    if call.delegated:  # Nothing of a Codex run is stored.
        return
    if call.shell:
        ran = dict(failed = call.failed, acts = not call.investigates, ran_ms = call.ran_ms)
        add_step(ctx, "command", command = _redact(text.cut(call.command, _COMMAND_KEPT)), **ran)
    for to in _pushed_by(ctx, call) if "push" in call.command else []:
        add_step(ctx, "push", key = "to " + to, to = _redact(to))
    for write in [] if call.failed else call.writes[:_WRITES_KEPT]:
        add_step(ctx, "write", key = write.path, path = write.path, named = True)

def _refused(ctx, _, decision):
    for statute in set([finding.statute for finding in _objections(decision)]):
        bases = [f.get("basis") for f in decision.findings if f.statute == statute and f.get("basis")]
        key = decision.seq if statute == decision.statute else ""
        add_step(ctx, "refusal", key = key, statute = statute, bases = bases)

statute(
    "history",
    core = True,
    after = ["conversation"],  # which starts the task
    update = {"prompt:human": _prompt, "post_tool:shell|writes": _completed},
    commit = {"pre_tool:winner": _refused, "stop:winner": _refused},
)
