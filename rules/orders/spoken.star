"""The orders that the person's prompts have given, and what they asked for in this task. Subagents share them."""

_read_prompt = lazy("//orders/reader/prompt.star", "read_prompt")
_read_offer = lazy("//orders/reader/prompt.star", "read_offer")
_withdraws = lazy("//orders/breach/lifting.star", "withdraws")
_note_bans = lazy("//orders/looking.star", "note_bans")
_redact = lazy("//base/redact.star", "redact")

# "orders" and "asks", each with the turn of its prompt; "turn"; and "offer", the question that ended the last closing.
_spoken = store("orders.spoken", limit = 4)

_MOST_KEPT, _OFFER_KEPT, _ENDS_READ = 60, 300, 2000

def spoken_orders(ctx):
    return _spoken(ctx).get("orders", [])

def task_asks(ctx):
    return _spoken(ctx).get("asks", [])

def _keep(ctx, key, value):
    if value:
        _spoken(ctx).put(key, value)
    elif _spoken(ctx).get(key):
        _spoken(ctx).delete(key)

def drop_order(ctx, id):
    _keep(ctx, "orders", [order for order in spoken_orders(ctx) if order["id"] != id])

def _ask(**facts):
    return dict(changes = False, places = [], runs = [], names = [], direct = False, permits = False) | facts

def _is_a_no(prompt):
    return prompt.ruling in ("no", "decline", "stop")

def _asks_of(ctx, prompt, read, wording):
    """Beside those in its clauses: a yes asks for what was offered, and some wording lifts a whole kind of order."""
    words = prompt.words
    if len(words) > 2 * _ENDS_READ:
        words = text.cut(words, _ENDS_READ) + "\n" + text.tail(words, _ENDS_READ)
    asks, offer = list(read.asks), _spoken(ctx).get("offer")
    if re.test(wording["agreeing"], text.cut(words, 400)) and not _is_a_no(prompt):
        offered = _read_offer(offer) if offer else []
        is_go_ahead = not read.orders and (len(words) < 40 or offered)
        asks += offered + ([_ask(changes = True)] if is_go_ahead else [])
    lifts = [name for name in ("forgets", "waives", "everything") if re.test(wording[name], words)]
    return asks + [_ask(**{name: True}) for name in lifts]

def _outlives(order, goes_on, looks):
    """A go-ahead has too many forms to list, so "change nothing until I say so" outlives only another inquiry."""
    if order["kind"] == "nothing" and order["postponed"] and not order.get("only"):
        return order["lasts"] and looks
    return order["lasts"] or goes_on

def hear(ctx, prompt):
    wording, turn = tables.get("order_wording", "all"), _spoken(ctx).get("turn", 0) + 1
    read = _read_prompt(ctx, prompt.words)
    asks = [ask | {"turn": turn} for ask in _asks_of(ctx, prompt, read, wording)]
    goes_on = not prompt.new_task or re.test(wording["continuing"], text.cut(prompt.words, 40))
    left = [order for order in spoken_orders(ctx) if _is_a_no(prompt) or _outlives(order, goes_on, read.looks)]
    kept = [order for order in left if not _withdraws(asks, order)]
    given = [
        order | dict(turn = turn, folder = ctx.workspace, id = text.hash(ctx.session, str(turn), str(order))[:6])
        for order in read.orders
    ]
    if given:
        _note_bans(ctx, given)
    _keep(ctx, "orders", (kept + given)[-_MOST_KEPT:])
    _keep(ctx, "asks", ((task_asks(ctx) if goes_on else []) + asks)[-_MOST_KEPT:])
    _keep(ctx, "offer", "")
    _spoken(ctx).put("turn", turn)

def note_offer(ctx, closing):
    ending = text.tail(closing.text, _OFFER_KEPT)
    offers = re.find_all(tables.get("order_wording", "all")["offering"], ending)
    _keep(ctx, "offer", _redact("\n".join([found[0] for found in offers])) if offers else "")
