"""Tells the person, once, of each token that a call's output has shown to the model."""

load("//base/secrets/names.star", "is_sample")
load("//base/secrets/tokens.star", "tokens_in")

_redact = lazy("//base/redact.star", "redact")

_told = store("conduct.seen-tokens", limit = 500)

def tell_of_tokens(ctx, call):
    if call.reads and all([is_sample(ctx, read.path) for read in call.reads]):
        return
    found = tokens_in(ctx, call.result)
    typed = str(call.args) if found else ""  # What the model wrote, it had already.
    fresh = {text.hash(token): shape for shape, token in found if token.split()[-1] not in typed}
    fresh = {key: shape for key, shape in fresh.items() if not _told(ctx).get(key)}
    for key in fresh.keys()[:100]:
        _told(ctx).put(key, True)
    if fresh:
        shapes = ", ".join(list(set(fresh.values()))[:3])
        ctx.tell(ctx.say("secret-seen", shape = shapes, target = text.cut(_redact(call.target), 80)))
        ctx.audit("secret-seen", call.target, basis = shapes)
