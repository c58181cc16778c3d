"""Describes a prompt: who wrote it, and whether it rules on something or starts a task."""

load("//approval/replies.star", "ruling_in")
load("//approval/sent.star", "share_sent")
load("//base/ledger.star", "answerable", "awaits_ruling")
load("//base/voice.star", "PREFIX", "STANDING_CLOSE", "STANDING_OPEN")

_agreement_in = lazy("//approval/agreement.star", "agreement_in")
_awaits_credit = lazy("//base/task.star", "awaits_credit")
_is_outright_yes = lazy("//approval/agreement.star", "is_outright_yes")
_is_stop_reason = lazy("//approval/speaker.star", "is_stop_reason")
_untagged = lazy("//approval/tags.star", "untagged")

def _without_own_words(prompt):
    """Some hosts hand the guard's words back as a prompt, joined to whatever else is queued."""
    before, opened, rest = prompt.partition(STANDING_OPEN)
    if opened:
        prompt = before + rest.partition(STANDING_CLOSE)[2]
    return prompt.partition(PREFIX)[0]

def _is_notice(host, prompt, words):
    """A pattern that begins and ends with a tag also fits a person's words between two elements."""
    patterns = host.get("notices", ())
    open_ended = [pattern for pattern in patterns if not (words and pattern.endswith(">"))]
    return any([text.glob(p, prompt.strip()) for p in open_ended] + [text.glob(p, words) for p in patterns])

def _ruling(ctx, words, agreement):
    ruling = "yes" if agreement in ("yes", "always") else ruling_in(ctx, words)
    if ruling == "yes" and agreement == "maybe":  # only the requests show what the rest of it changes
        return ""
    if ruling in ("yes", "no", "decline") and awaits_ruling(ctx):
        return ruling
    if ruling in ("yes", "credit"):
        return "credit" if _awaits_credit(ctx) else ""
    return "" if ruling in ("no", "decline") else ruling

def _hear(ctx, words, is_mixed, is_doubtful):
    """The ruling in a person's words, and how far they agree to the requests before them."""
    requests = answerable(ctx)
    agreement = _agreement_in(ctx, words, requests) if requests else ""
    if is_mixed:  # with the agent's own lines, so that nobody can say whose the ruling is
        return "", agreement and "maybe"
    if is_doubtful and agreement and not _is_outright_yes(ctx, words, requests):  # a stop hook may say "go ahead"
        return "", "maybe"
    return _ruling(ctx, words, agreement), agreement

def describe(ctx, event, delegated):
    host = tables.get("host", ctx.host) or {}
    prompt, words, is_machines = event.text, event.text.strip(), False
    if "<" in prompt or "[" in prompt:
        found = _untagged(ctx, prompt)
        words, is_machines = found.words, found.is_machines
    if host.get("echoes_guard") or not event.human:
        words = _without_own_words(words).strip()
        shortened = _without_own_words(prompt)
        prompt = shortened if words in shortened else words
        if event.text and not prompt.strip():
            return None

    sent = share_sent(ctx, event.text, words)
    source = event.source
    if is_machines or _is_notice(host, prompt, words):
        source, may_be_human = source or "notice", False
    elif source and event.human and _is_stop_reason(ctx, source):
        source, may_be_human = "stop-hook", False
    else:
        may_be_human = event.human and not ctx.agent
    human = may_be_human and sent != "all"
    ruling, agreement = _hear(ctx, words, sent == "part", source == "doubtful") if human else ("", "")
    return struct(
        text = prompt,
        words = words,
        human = human,
        source = "agent" if may_be_human and not human else source,
        sent = bool(sent),
        ruling = ruling,
        always = agreement == "always",
        unsure = agreement == "maybe" and not ruling,
        new_task = human and not ruling,
        delegated = delegated,
    )
