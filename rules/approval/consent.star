"""With consent = "prompt", a direct order in the person's latest prompt is one yes for that action and target."""

load("//approval/ordered.star", "is_ordered")
load("//approval/orders_heard.star", "latest_orders", "note_used")

_risks = lazy("//gate/risks.star", "risks")

_BASIS = "consent "

_told = shared("approval.tips", lasting = True)

def _uses(risk):
    """What one yes is spent on. An order to delete two folders serves for each; an order to push, for one push."""
    is_by_target = risk.category in ("delete", "install") and risk.targets
    return [text.hash(risk.category, target) for target in (risk.targets if is_by_target else [""])]

def _is_available(ctx, call, risk):
    if risk.redline or not call.shell or risk.script and risk.script.written:
        return False
    heard = latest_orders(ctx)
    return heard.orders and not set(_uses(risk)) & set(heard.used) and is_ordered(ctx, call, risk, heard)

def consent_for(ctx, call, risk):
    """The basis on which an order lets the risk through, or ""."""
    return _BASIS + " ".join(_uses(risk)) if _is_available(ctx, call, risk) else ""

def spend_consent(ctx, findings):
    note_used(ctx, [use for finding in findings for use in finding.get("basis").removeprefix(_BASIS).split()])

def tell_of_consent(ctx, call):
    """Once for a person, when the guard asks about just what they ordered."""
    if ctx.settings.consent != "request" or ctx.locked("consent") or _told(ctx).get("consent"):
        return
    risks = _risks(ctx, call)
    if risks and all([_is_available(ctx, call, risk) for risk in risks]):
        _told(ctx).put("consent", True)
        ctx.tell(ctx.say("consent-tip", file = ctx.guard_home + "/config.toml"))
