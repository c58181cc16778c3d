"""Leave to set a rule aside comes from the human's own words. None of it unlocks a high-risk call."""

load("//base/excuses.star", "is_marked")
load("//base/ladder.star", "FUSE", "fused", "penalty")
load("//base/markers.star", "declaration")
load("//base/task.star", "pardon")
load("//discipline/authorisation.star", "keep_instruction", "looks_like_claim", "verify")

_lift_fuse = lazy("//discipline/penalties.star", "lift_fuse")
_may_send_back = lazy("//base/decision.star", "may_send_back")

def _prompt(ctx, prompt):
    if prompt.new_task and text.first_of(prompt.text, ctx.settings.task_words.goal):
        ctx.audit("goal-preauth", evidence = prompt.text)
    keep_instruction(ctx, prompt.text)

def _record(ctx, closing):
    if is_marked(ctx, closing, "authorisation_pending"):
        ctx.audit("pardon-pending", evidence = closing.text)

def _judge(ctx, closing):
    claim = declaration(closing.text, ctx.settings.markers.authorisation, lambda rest: looks_like_claim(ctx, rest))
    if claim == None:
        return None
    quotation, flaw = verify(ctx, claim)
    if not flaw:
        return log("pardon-interpreted", pardons = quotation, evidence = claim)
    if _may_send_back(ctx, closing):
        return violation("usurp-pardon", level = FUSE, rank = "off-limits", evidence = claim, flaw = ctx.say(flaw))

    # A false claim trips the fuse even where the closing cannot be sent back again.
    return None if fused(ctx) else trip("cause-false-claim", action = "violation-usurp-pardon", evidence = claim)

def _grant_pardon(ctx, _, decision):
    for finding in decision.findings:
        quotation = finding.get("pardons")
        if not quotation:
            continue
        details = dict(trigger = quotation, evidence = finding.get("evidence"), level = "PARDON")
        if finding.mode != "on":
            ctx.audit(finding.key, outcome = "observed", **details)
            continue
        pardon(ctx)
        ctx.audit(finding.key, pardon = True, **details)
        if not penalty(ctx, "probation"):
            _lift_fuse(ctx, quotation)

statute(
    "authorisation",
    update = {"prompt:human": _prompt, "stop:has_text": _record},
    check = {"stop:has_text": _judge},
    commit = {"stop:remarked": _grant_pardon},
)
