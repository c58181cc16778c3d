"""What the receipt says of orders: those that the agent insisted on breaking, and breaches that only its changes show."""

load("//base/record.star", "add_step", "task_steps")

_unseen_breaches = lazy("//orders/breach/unseen.star", "unseen_breaches")

def note_insisting(ctx, finding):
    add_step(ctx, "order", key = finding.get("basis"), cited = finding.get("cited"), target = finding.get("evidence"))

def _sentences(ctx, changed_paths):
    insisted = task_steps(ctx, "order")
    said = {step["cited"]: ctx.say("receipt-insisted", cited = step["cited"], what = step["target"]) for step in insisted}
    return said.values() + (_unseen_breaches(ctx, changed_paths, [step["key"] for step in insisted]) if changed_paths else [])

extension("receipt", "orders", _sentences)
