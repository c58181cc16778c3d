"""What the agent is told when a call breaks an order. None of it climbs the ladder."""

load("//orders/breach/judge.star", "breaches")
load("//orders/spoken.star", "task_asks")
load("//orders/written.star", "is_switched_off")

_redact = lazy("//base/redact.star", "redact")
_refused_bases = lazy("//base/history.star", "refused_bases")
_needed = lazy("//orders/describe.star", "needed")
_place_of = lazy("//orders/describe.star", "place_of")
_quotation = lazy("//orders/describe.star", "quotation")

_PLAN_MODE = dict(kind = "nothing", hows = ["edit", "create", "delete", "move"], code_only = False, spared = [])
_MOST_CITED = 4

def _target(breach):
    return text.cut(text.one_line(_redact(breach.target)), 100)

def _refusal(ctx, breach):
    order = breach.order
    details = dict(action = "order-broken", rank = "order", unless_granted = True, signature = "order-" + order["id"])
    if order["kind"] == "first":
        return deny("order-owed", said = _quotation(order), what = _needed(ctx, order), **details)
    return deny("order-broken", said = _quotation(order), what = _target(breach), **details)

def spoken_refusal(ctx, call, orders, is_planning):
    for breach in breaches(ctx, call, [_PLAN_MODE], []) if is_planning else []:
        what = _target(breach)
        return deny("order-plan-mode", action = "order-broken", rank = "order", signature = "plan-mode", what = what)
    found = breaches(ctx, call, orders, task_asks(ctx)) if orders else []
    forbidding = [breach for breach in found if breach.order["kind"] != "first"]
    return _refusal(ctx, (forbidding or found)[-1]) if found else None

def _cited(ctx, breach):
    return ctx.say("instruction-cited", place = _place_of(breach.order), said = _quotation(breach.order))

def written_findings(ctx, call, orders):
    """One refusal stands for every line that the call breaks, so that sending it again does get it through."""
    found = [breach for breach in breaches(ctx, call, orders, task_asks(ctx)) if not is_switched_off(ctx, breach.order)]
    refused = _refused_bases(ctx, "instructions") if found else []
    fresh = [breach for breach in found if breach.order["id"] not in refused]
    if not fresh:
        return [
            log("order-insisted", basis = breach.order["id"], evidence = _target(breach), cited = _cited(ctx, breach))
            for breach in found
        ]
    lines = " ".join(list(set([_cited(ctx, breach) for breach in fresh]))[:_MOST_CITED])
    details = dict(rank = "instruction", unless_granted = True, lines = lines, what = _target(fresh[0]))
    ids = [breach.order["id"] for breach in fresh]
    return [deny("instruction-broken", basis = id, signature = "order-" + id, **details) for id in ids]
