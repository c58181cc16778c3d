"""Breaches that no call showed beforehand: a script or a build changed a file that an order covers."""

load("//base/history.star", "files_written")
load("//orders/spoken.star", "spoken_orders", "task_asks")
load("//orders/written.star", "is_switched_off", "written_orders")

_breaks_nothing = lazy("//orders/breach/judge.star", "breaks_nothing")
_breaks_place = lazy("//orders/breach/judge.star", "breaks_place")
_lies_in = lazy("//orders/breach/places.star", "lies_in")
_place_of = lazy("//orders/describe.star", "place_of")
_quotation = lazy("//orders/describe.star", "quotation")

_MOST_PATHS, _MOST_NAMED = 500, 3

def _named(changes):
    names = [files.relative(change.path) for change in changes]
    return ", ".join(names[:_MOST_NAMED] + (["…"] if len(names) > _MOST_NAMED else []))

def _changes(ctx, paths):
    """Those that a call named have been judged. Whether the others are new is not known, so only edits are told."""
    named, resolved = files_written(ctx), [files.resolve(path, ctx.workspace) for path in paths[:_MOST_PATHS]]
    return [struct(path = path, real = path, how = "edit" if files.stat(path) else "delete", by_hand = False) for path in resolved if path not in named]

def unseen_breaches(ctx, paths, insisted):
    orders = spoken_orders(ctx) if ctx.mode_of("orders") == "on" else []
    orders = orders + (written_orders(ctx) if ctx.mode_of("instructions") == "on" else [])
    orders = [order for order in orders if "hows" in order and order["id"] not in insisted]
    protected = ctx.settings.protected_paths if ctx.mode_of("protected") == "on" else []
    changes, said = _changes(ctx, paths) if orders or protected else [], []
    for order in orders:
        breaks = _breaks_nothing if order["kind"] == "nothing" else _breaks_place
        broken = [change for change in changes if breaks(ctx, change, order, task_asks(ctx))]
        if broken and "file" not in order:
            said.append(ctx.say("receipt-order", what = _named(broken), said = _quotation(order)))
        elif broken and "create" in order["hows"] and not is_switched_off(ctx, order):
            said.append(ctx.say("receipt-instruction", what = _named(broken), place = _place_of(order), said = _quotation(order)))
    touched = [c for c in changes if any([_lies_in([term], ctx.workspace, c.path, any_depth = True) for term in protected])]
    return list(set(said)) + ([ctx.say("receipt-protected", what = _named(touched))] if touched else [])
