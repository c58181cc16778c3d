"""Bookkeeping: remembers the prompts that an agent schedules or sends, so that none passes for a person's."""

load("//approval/sent.star", "note_arrival", "note_listed", "note_sent")

_explain_sent = lazy("//approval/doubts.star", "explain_sent")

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
    commit = {"pre_tool:sends_prompt": _sending},
)
