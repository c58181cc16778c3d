"""Repetition with a reason: asking after something that is still going on, or what the prompt asked for."""

load("//discipline/failures.star", "has_failed")

_check_of = lazy("//conduct/checks/runners.star", "check_of")

def patience_for(ctx, call):
    """How often a wait excuses the same result again. No wait mends a test or a build."""
    if not (call.failed or call.runs and has_failed(ctx, call)):
        return ctx.settings.waiting.polls
    return 0 if any([_check_of(ctx, command) for command in call.commands]) else ctx.settings.waiting.retries

def checks_status(ctx, call):
    """A check that itself fails is no waiting, unless failing is how it says "not yet"."""
    settings = ctx.settings.waiting
    if not call.shell:
        reads_log = shell.like(settings.logs, [read.path for read in call.reads])
        asks_after = call.waits or reads_log or shell.like(settings.tools, call.tool)
        return asks_after and not call.failed and not call.mutates
    patterns = settings.fail_while_pending if call.failed else settings.commands + settings.fail_while_pending
    return not call.mutates and shell.like(patterns, [" ".join(command.argv) for command in call.commands])

def repeats_asked(ctx, prompt):
    """How many repeated calls the prompt makes room for."""
    settings, said = ctx.settings.waiting, text.cut(prompt, 4000).lower()
    if text.first_of(said, settings.repeat_words):
        return settings.repeats
    if not text.first_of(said, settings.times_words):
        return 0
    counted = re.search(settings.times_pattern, said)
    if not counted:
        return 0
    digits = re.search(r"\d{1,4}", counted[0])
    return int(digits[0].lstrip("0") or "0") if digits else settings.repeats
