"""Describes a prompt: who wrote it, and whether it rules on something or starts a task."""

load("//approval/replies.star", "ruling_in")
load("//core/voice.star", "PREFIX", "STANDING_CLOSE", "STANDING_OPEN")

_awaits_ruling = lazy("//approval/ledger.star", "awaits_ruling")
_awaits_credit = lazy("//core/task.star", "awaits_credit")

def _without_own_words(prompt):
    """Some hosts hand the guard's words back as a prompt, joined to whatever else is queued."""
    before, opened, rest = prompt.partition(STANDING_OPEN)
    if opened:
        prompt = before + rest.partition(STANDING_CLOSE)[2]
    return prompt.partition(PREFIX)[0]

def _ruling(ctx, prompt):
    ruling = ruling_in(ctx, prompt)
    if ruling in ("yes", "no", "decline") and _awaits_ruling(ctx):
        return ruling
    if ruling in ("yes", "credit"):
        return "credit" if _awaits_credit(ctx) else ""
    return "" if ruling in ("no", "decline") else ruling

def describe(ctx, event, delegated):
    host = tables.get("host", ctx.host) or {}
    prompt = event.text
    if host.get("echoes_guard") or not event.human:
        prompt = _without_own_words(prompt)
        if event.text and not prompt.strip():
            return None
    is_notice = any([text.glob(pattern, prompt.strip()) for pattern in host.get("notices", ())])
    human = event.human and not ctx.agent and not is_notice
    ruling = _ruling(ctx, prompt) if human else ""
    return struct(
        text = prompt,
        human = human,
        source = event.source or ("notice" if is_notice else ""),
        ruling = ruling,
        new_task = human and not ruling,
        delegated = delegated,
    )
