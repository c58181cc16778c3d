"""What the agent is told when a call breaks an order. None of it climbs the ladder."""

load("//orders/breach/judge.star", "breaches")
load("//orders/spoken.star", "task_asks")
load("//orders/written.star", "is_switched_off")

_refused_bases = lazy("//base/history.star", "refused_bases")
_needed = lazy("//orders/describe.star", "needed")
_place_of = lazy("//orders/describe.star", "place_of")
_quotation = lazy("//orders/describe.star", "quotation")

_PLAN_MODE = dict(kind = "nothing", hows = ["edit", "create", "delete", "move"], code_only = False, spared = [], turn = 0)
_MOST_SAID = 4

def _target(breach):
    return text.cut(text.one_line(breach.target), 100)

def spoken_refusals(ctx, call, orders, planning):
    for breach in breaches(ctx, call, [_PLAN_MODE], []) if planning else []:
        return deny("order-plan-mode", action = "order-broken", rank = "order", what = _target(breach), signature = "plan-mode")
    for breach in breaches(ctx, call, orders, task_asks(ctx))[-1:] if orders else []:
        order = breach.order
        return deny(
            "order-owed" if order["kind"] == "first" else "order-broken",
            action = "order-broken",
            rank = "order",
            unless_granted = True,
            signature = "order-" + order["id"],
            said = _quotation(order),
            what = _needed(ctx, order) if order["kind"] == "first" else _target(breach),
        )
    return None

def _cited(ctx, order):
    return ctx.say("instruction-cited", place = _place_of(order), said = _quotation(order))

def written_findings(ctx, call, orders):
    """One refusal names every line that the call breaks, so that sending it again does get it through."""
    found = [breach for breach in breaches(ctx, call, orders, task_asks(ctx)) if not is_switched_off(ctx, breach.order)]
    refused = _refused_bases(ctx, "instructions") if found else []
    fresh = [breach for breach in found if breach.order["id"] not in refused]
    if not fresh:
        return [log("order-insisted", basis = b.order["id"], evidence = _target(b), cited = _cited(ctx, b.order)) for b in found]
    lines = " ".join(list(set([_cited(ctx, breach.order) for breach in fresh]))[:_MOST_SAID])
    details = dict(action = "instruction-broken", rank = "instruction", unless_granted = True, lines = lines, what = _target(fresh[0]))
    return [deny("instruction-broken", basis = b.order["id"], signature = "order-" + b.order["id"], **details) for b in fresh]
