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

def meaning(ctx, order):
    kind = order["kind"]
    if kind == "change":
        key = "order-by-hand" if order["by_hand"] else "order-change"
        return ctx.say(key, verb = _verb(ctx, order), what = _place(ctx, order["place"]))
    if kind == "nothing":
        said = ctx.say("order-no-code" if order["code_only"] else "order-nothing", verb = _verb(ctx, order))
        spared = ", ".join(list(set([_place(ctx, place) for place in order["spared"]])))
        return ctx.say("order-but", order = said, what = spared) if spared else said
    if kind == "first":
        deeds = " / ".join([_term(ctx, "@" + id) for id in order["before"]])
        return ctx.say("order-first", what = needed(ctx, order), deeds = deeds)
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
