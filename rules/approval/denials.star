"""The latest refusals of any statute, which an appeal may name. Each is kept as the request that would lift it."""

denials = section("denials", {"recent": []})

def recent_denials(ctx):
    """Oldest first."""
    return list(denials(ctx).recent)

def remember_denial(ctx, request):
    others = [entry for entry in denials(ctx).recent if entry["key"] != request["key"]]
    denials(ctx).recent = (others + [request])[-ctx.settings.gate.max_pending:]
