"""What the receipt says of orders: those that the agent insisted on breaking, and breaches that its changes show."""

load("//base/record.star", "add_step", "task_steps")

_unseen_breaches = lazy("//orders/breach/unseen.star", "unseen_breaches")

def note_insisting(ctx, finding):
    add_step(ctx, "order", key = finding.get("basis"), cited = finding.get("cited"), target = finding.get("evidence"))

def _sentences(ctx, changed_paths):
    insisted = task_steps(ctx, "order")
    targets = {step["cited"]: step["target"] for step in insisted}
    said = [ctx.say("receipt-insisted", cited = cited, what = target) for cited, target in targets.items()]
    return said + (_unseen_breaches(ctx, [step["key"] for step in insisted]) if changed_paths else [])

extension("receipt", "orders", _sentences)
