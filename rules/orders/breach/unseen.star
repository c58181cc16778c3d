"""Breaches that no call showed beforehand: a script or a build changed a file that an order covers."""

load("//base/history.star", "files_written")
load("//orders/spoken.star", "spoken_orders", "task_asks")
load("//orders/written.star", "is_switched_off", "written_orders")

_breaks_nothing = lazy("//orders/breach/changes.star", "breaks_nothing")
_breaks_place = lazy("//orders/breach/changes.star", "breaks_place")
_is_protected = lazy("//orders/breach/protected.star", "is_protected")
_place_of = lazy("//orders/describe.star", "place_of")
_quotation = lazy("//orders/describe.star", "quotation")
_some_of = lazy("//orders/describe.star", "some_of")
_task_changes = lazy("//undo/changes.star", "task_changes")

_MOST_FILES = 500

def _unnamed_changes(ctx):
    """Those that a call named have been judged already."""
    found, named = _task_changes(ctx), files_written(ctx)
    listed = found.files if found else []
    changed = [(files.resolve(file.path, ctx.workspace), file.how) for file in listed if not file.ignored]
    return [
        struct(path = path, real = path, how = "edit" if how == "change" else how, by_hand = False)
        for path, how in changed[:_MOST_FILES]
        if path not in named
    ]

def _sentence(ctx, order, changes):
    breaks = _breaks_nothing if order["kind"] == "nothing" else _breaks_place
    broken = [change.path for change in changes if breaks(ctx, change, order, task_asks(ctx))]
    if not broken or is_switched_off(ctx, order):
        return ""
    what, said = _some_of(broken), _quotation(order)
    if "file" in order:
        return ctx.say("receipt-instruction", what = what, place = _place_of(order), said = said)
    return ctx.say("receipt-order", what = what, said = said)

def unseen_breaches(ctx, insisted):
    """insisted are the ids of the orders that the receipt names anyway."""
    spoken = spoken_orders(ctx) if ctx.mode_of("orders") == "on" else []
    written = written_orders(ctx) if ctx.mode_of("instructions") == "on" else []
    orders = [order for order in spoken + written if "hows" in order and not order.get("by_hand")]
    protects = ctx.settings.protected_paths and ctx.mode_of("protected") == "on"
    changes = _unnamed_changes(ctx) if orders or protects else []
    said = [_sentence(ctx, order, changes) for order in orders if order["id"] not in insisted]
    touched = [change.path for change in changes if protects and _is_protected(ctx, change)]
    said += [ctx.say("receipt-protected", what = _some_of(touched))] if touched else []
    return [sentence for sentence in set(said) if sentence]
