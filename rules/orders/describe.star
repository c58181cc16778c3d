"""An order in a person's words: what the guard understood, and where it stands."""

_MOST_NAMED = 4

def some_of(paths):
    names = [files.relative(path) for path in paths[:_MOST_NAMED]]
    return ", ".join(names + (["…"] if len(paths) > _MOST_NAMED else []))

def _term(ctx, term):
    thing = tables.get("order_thing", term[1:]) if term.startswith("@") else None
    return thing.get("zh" if ctx.language == "zh" else "en", thing["id"].replace("-", " ")) if thing else "`%s`" % term

def _place(ctx, place):
    return " + ".join([_term(ctx, term) for term in place])

def needed(ctx, order):
    return " / ".join([_term(ctx, wanted) for wanted in order["any_of"]])

def _verb(ctx, order):
    if "edit" in order["hows"]:
        return ctx.say("order-how-edit")
    return ctx.say("order-how-create" if "create" in order["hows"] else "order-how-delete")

def _but(ctx, said, order):
    spared = [_place(ctx, place) for place in order.get("spared", []) + [[way] for way in order.get("unless", [])]]
    return ctx.say("order-but", order = said, what = ", ".join(set(spared))) if spared else said

def meaning(ctx, order):
    said = _meaning(ctx, order)
    return ctx.say("order-within", order = said, folder = order["within"]) if "within" in order else said

def _meaning(ctx, order):
    kind = order["kind"]
    if kind == "change":
        key = "order-by-hand" if order["by_hand"] else "order-change"
        return _but(ctx, ctx.say(key, verb = _verb(ctx, order), what = _place(ctx, order["place"])), order)
    if kind == "nothing":
        key = "order-no-code" if order["code_only"] else "order-nothing"
        return _but(ctx, ctx.say(key, verb = _verb(ctx, order)), order)
    if kind == "first":
        deeds = " / ".join([_term(ctx, "@" + id) for id in order["before"]])
        return ctx.say("order-first", what = needed(ctx, order), deeds = deeds)
    if kind == "commit":
        return ctx.say("order-commit", what = _place(ctx, order["place"]))
    what = _term(ctx, order.get("command") or "@" + order["thing"])
    if order.get("branches"):
        return ctx.say("order-branch", what = what, branches = ", ".join(order["branches"]))
    return _but(ctx, ctx.say("order-no-install" if order.get("installing") else "order-run", what = what), order)

def quotation(order):
    """A file's words stay inside their quotation marks, and cannot pass for the guard's."""
    return re.sub(r"[\pC]", " ", order["said"]).replace("[FocusGuard]", "").replace("“", "'").replace("”", "'")

def place_of(order):
    return "%s:%d" % (files.relative(order["file"]), order["line"])
