"""`focus-guard orders`: lists the orders in force, and switches one off or on. Also what `why` says of an order."""

load("//base/plan.star", "is_planning")
load("//orders/describe.star", "meaning", "place_of", "quotation")
load("//orders/spoken.star", "drop_order", "spoken_orders")
load("//orders/written.star", "is_switched_off", "refresh", "switch", "written_orders")

def _all_orders(ctx):
    names = [name.lower() for name in ctx.settings.orders.files]
    nested = files.find(ctx.workspace, names, [".git", "node_modules", "vendor", ".venv", "worktrees"])
    refresh(ctx, [path.rpartition("/")[0] for path in nested])
    return spoken_orders(ctx) + written_orders(ctx)

def _source(ctx, order):
    if "file" in order:
        return place_of(order)
    return ctx.say("orders-for-session" if order["lasts"] else "orders-for-task")

def _entry(ctx, order):
    is_on = ctx.mode_of("instructions" if "file" in order else "orders") == "on" and not is_switched_off(ctx, order)
    heading = "%s  %s%s" % (order["id"], meaning(ctx, order), "" if is_on else "  " + ctx.say("orders-is-off"))
    return [heading, "        " + ctx.say("orders-source", source = _source(ctx, order), said = quotation(order))]

def _list(ctx, _):
    entries = [line for order in _all_orders(ctx) for line in _entry(ctx, order)]
    lines = [ctx.say("orders-plan-mode")] if is_planning(ctx) else []
    for name in ("protected_paths", "protected_branches"):
        values = getattr(ctx.settings, name)
        lines += [ctx.say("orders-protected", setting = name, what = ", ".join(values))] if values else []
    return entries + lines + (["", ctx.say("orders-how-off")] if entries else []) or [ctx.say("orders-none")]

def _switch(ctx, args):
    named = [order for order in _all_orders(ctx) if order["id"] == args["id"]]
    if not named:
        fail(ctx.say("orders-unknown", id = args["id"]))
    order = named[0]
    if args["off"] and ctx.locked("statutes." + ("instructions" if "file" in order else "orders")):
        fail(ctx.say("orders-locked"))
    if "file" in order:
        switch(ctx, order, args["off"])
    elif args["off"]:
        drop_order(ctx, order["id"])
    action = "order-off" if args["off"] else "order-on"
    ctx.audit(action, evidence = order["said"], basis = order["id"], via = "terminal")
    return [ctx.say("orders-off" if args["off"] else "orders-on", order = meaning(ctx, order))]

def _why(ctx, objection):
    signature = objection["signature"]
    if not signature.startswith("order-"):
        return [ctx.say("why-plan-mode")]
    return [ctx.say("why-order"), "    focus-guard orders off " + signature.removeprefix("order-")]

def _why_protected(ctx, objection):
    setting = "protected_paths" if objection["signature"] == "protected-path" else "protected_branches"
    return [ctx.say("why-protected", setting = setting)]

command("orders", _list)
command("switch-order", _switch)
extension("why", "orders", _why)
extension("why", "instructions", _why)
extension("why", "protected", _why_protected)
