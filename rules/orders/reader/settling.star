"""Weighs a prompt's orders against what the same prompt asks for. Where the two collide, there is no order."""

def _exists(ctx, term):
    if term.startswith("@") or "/" in term or "*" in term:
        return True
    return bool(files.stat(files.resolve(term)) or files.find(ctx.workspace, [term.lower()], ["node_modules", ".git"]))

def _only(ctx, order, orders, changing):
    """The places of every such order count, and so do those that the prompt asks to change."""
    named = [place for other in orders if other.get("only") for place in other["spared"]]
    if not all([_exists(ctx, term) for place in named for term in place]):
        return None  # It is a function, say.
    says_where = changing and all([any([_exists(ctx, term) for term in ask["places"]]) for ask in changing])
    if not named and not says_where:
        return None
    return order | {"spared": named + [[term] for ask in changing for term in ask["places"]]}

def _nothing(order, changing, looks):
    """A change that is asked for is spared. If the prompt does not say where, the order is not meant as it sounds."""
    direct = [ask for ask in changing if ask["direct"]]
    is_faint = order.get("implied") or order.get("weak")
    if order.get("weak") and not looks or is_faint and any([ask["places"] != ["@notes"] for ask in direct]):
        return None
    if "edit" in order["hows"] and not order["postponed"] and any([not ask["places"] for ask in direct]):
        return None
    terms = [term for ask in direct for term in ask["places"]]
    if order["postponed"]:  # "Fix a.py, but change nothing yet" is no leave to change a.py.
        terms = [term for term in terms if re.test(r"(?i)^@(?:notes|docs|tests)$|\.(?:md|txt)$", term)]
    return order | {"spared": [[term] for term in terms]}

def _run(order, asks):
    name = "@" + order["thing"] if "thing" in order else order["command"]
    is_asked = any([name in ask["runs"] for ask in asks if ask["direct"]])
    if order.get("branches") or name == "@dependency" or not is_asked:
        return order
    return order | {"excused": True} if order["lasts"] else None

def _settle(ctx, order, orders, asks, looks):
    changing = [ask for ask in asks if ask["changes"] or ask["permits"] and ask["places"]]
    if order["kind"] == "nothing":
        return _only(ctx, order, orders, changing) if order.get("only") else _nothing(order, changing, looks)
    return _run(order, asks) if order["kind"] == "run" else order

def settled(ctx, orders, asks, looks):
    kept = [_settle(ctx, order, orders, asks, looks) for order in orders]
    return [order for order in kept if order]
