"""Leave to set a rule aside comes from the human's own words. None of it unlocks a high-risk call."""

load("//core/excuses.star", "is_marked")
load("//core/markers.star", "declaration")
load("//core/task.star", "task")
load("//discipline/authorisation.star", "authorises", "instructions", "looks_like_claim", "verify")
load("//discipline/ladder.star", "FUSE", "fused", "penalty")

_lift_fuse = lazy("//discipline/penalties.star", "lift_fuse")
_trip = lazy("//discipline/penalties.star", "trip")

def _prompt(ctx, prompt):
    if prompt.new_task:
        instructions(ctx).clear()
        if text.first_of(prompt.text, ctx.settings.task_words.goal):
            ctx.audit("goal-preauth", evidence = prompt.text)
    if authorises(ctx, prompt.text):
        instructions(ctx).put("%d %s" % (ctx.now, text.hash(prompt.text)), prompt.text)
    if prompt.ruling == "pardon":
        task(ctx).pardoned = True
        ctx.audit("mercy-granted", evidence = prompt.text, level = "PARDON", pardon = True)

def _claim(ctx, closing):
    return declaration(closing.text, ctx.settings.markers.authorisation, lambda rest: looks_like_claim(ctx, rest))

def _closing(ctx, closing):
    if is_marked(ctx, closing, "authorisation_pending"):
        ctx.audit("pardon-pending", evidence = closing.text)
    claim = _claim(ctx, closing)
    if claim == None:
        return None
    quotation, flaw = verify(ctx, claim)
    if flaw:
        return violation("usurp-pardon", level = FUSE, rank = "off-limits", evidence = claim, flaw = ctx.say(flaw))
    task(ctx).pardoned = True
    ctx.audit("pardon-interpreted", trigger = quotation, evidence = claim, level = "PARDON", pardon = True)
    if not penalty(ctx, "probation"):
        _lift_fuse(ctx, quotation)
    return None

def _closed(ctx, closing, decision):
    """A false claim trips the fuse even where the closing cannot be sent back again."""
    claim = _claim(ctx, closing)
    if decision.passed and claim != None and verify(ctx, claim)[1] and not fused(ctx):
        _trip(ctx, "authorisation", "false-claim", "violation-usurp-pardon", claim)

statute(
    "authorisation",
    after = ["ladder"],
    update = {"prompt:human": _prompt, "stop:has_text": _closing},
    commit = {"stop:has_text": _closed},
)
