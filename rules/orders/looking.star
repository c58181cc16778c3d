"""A call that only looks is judged if it runs a program that an order forbids whole. No other look pays for orders."""

_banned = section("orders", {"programs": []})

def note_bans(ctx, orders):
    programs = [order["command"] for order in orders if order.get("whole")]
    if programs:
        _banned(ctx).programs = list(set(_banned(ctx).programs + programs))
