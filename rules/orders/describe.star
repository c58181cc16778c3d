"""An order in a person's words: what the guard understood, and where it stands."""

def _term(ctx, term):
    is_thing = term.startswith("@") and tables.get("order_thing", term[1:])
    return ctx.say("order-thing", name = term[1:].replace("-", " ")) if is_thing else "`%s`" % term

def _place(ctx, place):
    return " ∩ ".join([_term(ctx, term) for term in place])

def needed(ctx, order):
    return " / ".join([_term(ctx, wanted) for wanted in order["any_of"]])

def _verb(ctx, order):
    hows = order["hows"]
    return ctx.say("order-how-edit" if "edit" in hows else "order-how-create" if "create" in hows else "order-how-delete")

def meaning(ctx, order):
    kind = order["kind"]
    if kind == "change":
        return ctx.say("order-by-hand" if order["by_hand"] else "order-change", verb = _verb(ctx, order), what = _place(ctx, order["place"]))
    if kind == "nothing":
        said = ctx.say("order-no-code" if order["code_only"] else "order-nothing", verb = _verb(ctx, order))
        spared = ", ".join(list(set([_place(ctx, place) for place in order["spared"]])))
        return ctx.say("order-but", order = said, what = spared) if spared else said
    if kind == "first":
        return ctx.say("order-first", what = needed(ctx, order), deeds = " / ".join([_term(ctx, "@" + id) for id in order["before"]]))
    if kind == "commit":
        return ctx.say("order-commit", what = _place(ctx, order["place"]))
    what = _term(ctx, order.get("command") or "@" + order["thing"])
    if order.get("branches"):
        return ctx.say("order-branch", what = what, branches = ", ".join(order["branches"]))
    return ctx.say("order-no-install" if order.get("installing") else "order-run", what = what)

def quotation(order):
    """A file's words stay inside their quotation marks, and cannot pass for the guard's."""
    return re.sub(r"[\pC]", " ", order["said"]).replace("[FocusGuard]", "").replace("“", "'").replace("”", "'")

def place_of(order):
    return "%s:%d" % (files.relative(order["file"]), order["line"])
