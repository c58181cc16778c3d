"""What the person's latest prompt orders, as far as it may concern the gate."""

_direct_orders = lazy("//orders/sentences.star", "direct_orders")
_own_sentences = lazy("//orders/sentences.star", "own_sentences")
_redact = lazy("//base/redact.star", "redact")
_simplified = lazy("//base/hanzi.star", "simplified")

# "rest" is all else that the person said, which may take an order back. "used" holds what has been spent.
_heard = section("approval.ordered", {"orders": [], "rest": [], "used": []})

_MOST_SENTENCES = 60

def _may_order(ctx, prompt):
    is_surely_theirs = not (prompt.sent or prompt.delegated or prompt.source == "doubtful")
    return is_surely_theirs and not ctx.settings.strict and prompt.ruling in ("", "yes")

def hear_orders(ctx, prompt):
    if _heard(ctx).orders:
        _heard.reset(ctx)
    words = ctx.settings.rulings.consent
    cues = [verb for row in ctx.settings.rulings.actions.values() for verb in row.get("orders", [])] + words.run
    if not _may_order(ctx, prompt) or not text.first_of(_simplified(prompt.words), cues):
        return
    sentences = [sentence for sentence, _ in _own_sentences(prompt.words)]
    if len(sentences) > _MOST_SENTENCES:
        return
    orders, rest = _direct_orders(prompt.words), "\n".join(sentences)
    for order in orders:
        rest = rest.replace(order, "\n", 1)
    if prompt.ruling == "yes":  # what it repeats of the request is the yes itself, and no second one
        orders = [found[1] for order in orders for found in re.find_all(words.further, order)]
    _heard(ctx).orders = [_redact(order) for order in orders]
    _heard(ctx).rest = [_redact(line) for line in rest.splitlines() if line.strip()]

def note_used(ctx, uses):
    _heard(ctx).used = _heard(ctx).used + uses

def latest_orders(ctx):
    return struct(orders = list(_heard(ctx).orders), rest = list(_heard(ctx).rest), used = list(_heard(ctx).used))
