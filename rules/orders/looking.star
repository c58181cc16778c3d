"""Calls that only look are judged once an order forbids a whole program, so that no other session pays for it."""

_looking = section("orders", {"judged": False})

def note_bans(ctx, orders):
    if any([order.get("whole") for order in orders]):
        _looking(ctx).judged = True
