"""Bookkeeping: remembers the prompts that an agent schedules or sends, so that none passes for a person's."""

load("//approval/sent.star", "note_arrival", "note_listed", "note_sent")

_explain_sent = lazy("//approval/doubts.star", "explain_sent")
_note_source = lazy("//approval/speaker.star", "note_source")
_note_start = lazy("//approval/speaker.star", "note_start")

def _logs_typing(ctx):
    return (tables.get("host", ctx.host) or {}).get("logs_typing")

def _started(ctx, _start, _decision):
    if _logs_typing(ctx):
        _note_start(ctx)

def _heard(ctx, prompt, _):
    if _logs_typing(ctx):
        _note_source(ctx, prompt.source)

def _sending(ctx, call, decision):
    if decision.action != "deny":
        note_sent(ctx, call)

def _arrived(ctx, prompt):
    note_arrival(ctx, prompt.text, prompt.words)
    return _explain_sent(ctx, prompt) if prompt.source == "agent" else None

def _stopped(ctx, closing):
    note_listed(ctx, getattr(closing, "scheduled", []))

statute(
    "sent-prompts",
    gate = True,
    core = True,
    update = {"prompt:sent": _arrived, "stop": _stopped},
    commit = {"session_start": _started, "prompt:human": _heard, "pre_tool:sends_prompt": _sending},
)
