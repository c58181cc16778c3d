"""The latest refusals of any statute, which an appeal may name. Each is kept as the request that would lift it."""

load("//base/record.star", "add_step", "session_steps")

def recent_denials(ctx):
    """Oldest first."""
    latest = {}
    for request in [step["request"] for step in session_steps(ctx, "refusal") if "request" in step]:
        latest.pop(request["key"], None)
        latest[request["key"]] = request
    return latest.values()[-ctx.settings.gate.max_pending:]

def remember_denial(ctx, request):
    add_step(ctx, "refusal", key = request["seq"], request = request)
