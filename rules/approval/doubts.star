"""Tells the person how to approve when a prompt that may have been their yes did not count as one."""

load("//approval/agreement.star", "agreement_in")
load("//approval/refusal.star", "approve_command")
load("//approval/replies.star", "ruling_in")
load("//approval/requests.star", "listed")
load("//approval/rulings.star", "needs_appeal")
load("//approval/sent.star", "share_sent")
load("//base/ledger.star", "before_the_person", "offer")

_fused = lazy("//base/ladder.star", "fused")

def grantable(ctx, is_outright):
    """The requests that a yes would grant now."""
    return [entry for entry in before_the_person(ctx, is_outright) if not needs_appeal(entry)]

def _free_word(ctx):
    """A yes that the agent has not scheduled."""
    free = [word for word in ctx.settings.rulings.yes_as_first_word if not share_sent(ctx, word, word)]
    return free[0] if free else ""

def _how_to_approve(ctx, requests):
    offer(ctx, requests)
    word = _free_word(ctx)
    terminal = "; ".join([approve_command(ctx, entry) for entry in requests])
    key = "answer-y" if word else "answer-in-terminal"
    return ctx.say(key, word = word, command = listed(requests), terminal = terminal)

def explain_unsure(ctx, requests):
    ctx.tell(ctx.say("not-a-yes-human", how = _how_to_approve(ctx, requests)))
    return note("not-a-yes", command = listed(requests), action = "reply-unclear", evidence = listed(requests))

def explain_sent(ctx, prompt):
    """Speaks only where the words would have mattered from a person: a wake-up is no news."""
    requests = grantable(ctx, is_outright = True)
    if requests and agreement_in(ctx, prompt.words, requests) in ("yes", "always"):
        ctx.tell(ctx.say("own-prompt-human", how = _how_to_approve(ctx, requests)))
    elif _fused(ctx) or ruling_in(ctx, prompt.words) in ("stop", "no", "decline"):
        ctx.tell(ctx.say("own-prompt-human", how = ctx.say("use-other-words")))
    else:
        return None
    return note("own-prompt", action = "prompt-not-human", evidence = prompt.words)
