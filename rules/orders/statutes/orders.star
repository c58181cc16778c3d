"""A call that breaks an order in the person's prompt, or the host's plan mode, is refused."""

load("//base/plan.star", "is_planning")
load("//orders/spoken.star", "hear", "note_offer", "spoken_orders")

_refusal = lazy("//orders/refusals.star", "spoken_refusal")

def _prompted(ctx, prompt):
    if not prompt.delegated:  # The prompt of a Codex run is an agent's, and is not stored.
        hear(ctx, prompt)

def _closed(ctx, closing):
    if not closing.delegated:
        note_offer(ctx, closing)

def _judge(ctx, call):
    orders, planning = spoken_orders(ctx), is_planning(ctx)
    return _refusal(ctx, call, orders, planning) if orders or planning else None

statute(
    "orders",
    needs_session = True,
    update = {"prompt:human": _prompted, "stop:has_text": _closed},
    check = {"pre_tool:mutates|runs|state.orders&programs": _judge},
)
