"""Bookkeeping: which tests, builds and linters ran, how they ended, and what changed since."""

_observe = lazy("//conduct/checks/observe.star", "observe")
_note_notice = lazy("//conduct/checks/background.star", "note_notice")
_note_poll = lazy("//conduct/checks/background.star", "note_poll")
_note_unseen_past = lazy("//conduct/checks/deeds.star", "note_unseen_past")
_note_versions = lazy("//conduct/checks/versions.star", "note_versions")

def _is_recorded(ctx, subject):
    return ctx.settings.checks.record and not subject.delegated  # Nothing of a Codex run is stored.

def _started(ctx, start):
    if start.source in ("resume", "compact") and _is_recorded(ctx, start) and not ctx.step:
        _note_unseen_past(ctx)

def _prompted(ctx, prompt):
    if not prompt.human and _is_recorded(ctx, prompt):
        _note_notice(ctx, prompt.text)

def _writing(ctx, call, decision):
    if decision.action != "deny" and _is_recorded(ctx, call):
        _note_versions(ctx, call)

def _finished(ctx, call):
    if not _is_recorded(ctx, call):
        return
    if call.runs or call.mutates or call.delegates:
        _observe(ctx, call)
    elif not call.shell:
        _note_poll(ctx, call)

statute(
    "checks",
    core = True,
    after = ["task"],  # which counts the call
    update = {"session_start": _started, "prompt": _prompted, "post_tool:runs|mutates|delegates|waits": _finished},
    commit = {"pre_tool:writes": _writing},
)
